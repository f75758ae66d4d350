import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'

const ON_PATH = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  'brave-browser',
]
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge', 'Brave Browser']
const WINDOWS_APPS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
  'BraveSoftware/Brave-Browser/Application/brave.exe',
]

/** FOOTHOLD_CHROMIUM, or else an installed browser of the Chromium family. */
export function findChromium(env = process.env): string | undefined {
  const within = (folders: (string | undefined)[], names: string[]): string[] =>
    names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])))
  const macApps = MAC_APPS.map((name) => `${name}.app/Contents/MacOS/${name}`)
  const candidates = [
    ...within(env.PATH?.split(delimiter) ?? [], ON_PATH),
    ...within(['/Applications', join(homedir(), 'Applications')], macApps),
    ...within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], WINDOWS_APPS),
  ]
  return env.FOOTHOLD_CHROMIUM || candidates.find((path) => existsSync(path))
}

/** No first-run pages and no traffic of its own, and WebGL even where there is no GPU. */
export const CHROMIUM_FLAGS = [
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--enable-unsafe-swiftshader',
  // Chromium refuses to start as root with its sandbox on, and would then warn of that across the window.
  ...(process.getuid?.() === 0 ? ['--no-sandbox', '--test-type'] : []),
]

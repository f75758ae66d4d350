import { mkdirSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { app, Menu, protocol, type BrowserWindow } from 'electron'
import { z } from 'zod'
import { createBackend } from '../api/backend.ts'
import { userFolder } from '../files/user-folders.ts'
import { answerPage } from './ipc.ts'
import { STARTED_LINE } from './launcher-signal.ts'
import { menuTemplate } from './menu.ts'
import { confineContents, isOurs, PAGE_URL, restrictSession, SCHEME } from './security.ts'
import { createWindow, whenWindowRemembered } from './window.ts'

type Launch = Pick<NodeJS.Process, 'argv' | 'platform' | 'env'> & { defaultApp?: boolean }

const NO_SANDBOX =
  'This system does not let Foothold start its sandbox, and Foothold does not run without one. "The sandbox on Ubuntu", in docs/installing.md, says how to allow it.'

const handedOver = z.object({ file: z.string().optional() })

/** Run from a checkout, the first argument is the app's own folder. */
function fileAmong({ argv, defaultApp }: Launch): string | undefined {
  const file = argv.filter((word) => !word.startsWith('-')).at(defaultApp ? 2 : 1)
  return file && resolve(file)
}

/** Everything before the first `await` has to happen before Electron is ready. */
export async function startShell(launch: Launch): Promise<void> {
  // An AppImage's own launcher adds this where the system forbids the sandbox.
  if (launch.env.APPIMAGE && app.commandLine.hasSwitch('no-sandbox')) throw new Error(NO_SANDBOX)
  // Without it, a machine with no usable graphics card has no WebGL. The page only ever runs our own shaders.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader')
  const file = fileAmong(launch)
  // The single-instance lock is also kept here.
  const profile = join(userFolder('data'), 'electron')
  mkdirSync(profile, { recursive: true })
  app.setPath('userData', profile)
  if (!app.requestSingleInstanceLock({ file })) return app.quit()

  const privileges = { standard: true, secure: true, supportFetchAPI: true, stream: true }
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }])
  const backend = createBackend({
    host: 'electron',
    file,
    onLevelUsed: (path) => app.addRecentDocument(path),
  })
  let window: BrowserWindow | undefined = undefined

  function bringForward(path: string | undefined): void {
    if (path !== undefined) backend.open(path)
    if (window?.isMinimized()) window.restore()
    window?.focus()
  }
  app.on('open-file', (event, path) => {
    event.preventDefault()
    bringForward(path)
  })
  app.on('second-instance', (_event, _argv, _folder, data) =>
    bringForward(handedOver.safeParse(data).data?.file),
  )
  app.on('web-contents-created', (_event, contents) => confineContents(contents))
  app.on('window-all-closed', () => app.quit())
  app.once('will-quit', (event) => {
    event.preventDefault()
    void Promise.allSettled([backend.close(), whenWindowRemembered()]).then(() => app.exit())
  })

  await app.whenReady()
  restrictSession()
  protocol.handle(SCHEME, (request) =>
    isOurs(request.url) ? backend.handle(request) : new Response(null, { status: 404 }),
  )
  // Electron's default menu has Reload and Close, whose keys are the page's.
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate([], launch.platform, () => undefined)))
  window = await createWindow(launch.platform)
  answerPage(window, backend.grants, launch.platform)
  await window.loadURL(PAGE_URL)
  if (launch.env.FOOTHOLD_LAUNCHER) console.log(STARTED_LINE)
}

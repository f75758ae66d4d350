import { readFileSync } from 'node:fs'
import { chromium } from '@playwright/test'
import { CHROMIUM_FLAGS, findChromium } from '../main/browser/find-chromium.ts'
import { installedPath } from '../main/project/installation.ts'

// electron-builder makes each system's icons from this one picture. macOS expects a margin round it.
const SIZE = 1024
const MARGIN = 90

const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS })
const page = await browser.newPage({ viewport: { width: SIZE, height: SIZE } })
const style = `body { margin: ${MARGIN}px; } svg { display: block; width: 100%; height: auto; }`
await page.setContent(`<style>${style}</style>${readFileSync(installedPath('renderer', 'icon.svg'), 'utf8')}`)
await page.screenshot({ path: installedPath('resources', 'icon.png'), omitBackground: true })
await browser.close()

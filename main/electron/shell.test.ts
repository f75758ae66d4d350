import { join } from 'node:path'
import { beforeEach, expect, test, vi } from 'vitest'
import '../../preload/preload.ts'
import { asNewUser, connect } from '../api/testing/page.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { levelText, textOf } from '../project/testing/levels.ts'
import { startShell } from './shell.ts'
import { app, exposed, isPrevented, reset, seen } from './testing/stand-in.ts'

vi.mock('electron', () => import('./testing/stand-in.ts'))

const bridge = exposed.foothold
const PAGE = 'foothold://app/'
const levelFile = () => join(scratchFolder({ 'a.level.json': levelText() }), 'a.level.json')
const LEVELS = [{ name: 'Levels', extensions: ['level.json'] }]

beforeEach(() => {
  asNewUser()
  reset()
})

async function start(launch = {}) {
  await startShell({ argv: ['foothold'], platform: 'linux', env: {}, ...launch })
  const [window] = seen.windows
  return { window, contents: window?.webContents, ...connect(seen.serve, PAGE) }
}

async function quit() {
  seen.windows[0].close()
  await expect.poll(() => seen.ended).toBe(true)
}

test('the page is served by the one handler, with its policy, into a sandboxed window', async () => {
  const path = levelFile()
  const { window, call, request } = await start({
    argv: ['electron', '--inspect=0', '.', path],
    defaultApp: true,
  })
  expect(window.webContents.url).toBe(PAGE)
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  })
  expect(seen.schemes).toMatchObject([
    { scheme: 'foothold', privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ])
  expect((await request('visual')).headers.get('content-security-policy')).toContain("default-src 'none'")
  expect((await seen.serve(new Request('foothold://other/api/call/start'))).status).toBe(404)

  await call('level.open', await call('start'))
  expect(seen.recent).toEqual([path])
  await expect(call('picker.list', {})).rejects.toThrow('native dialog')
  await quit()
})

test('it draws without a graphics card, but does not run from an AppImage that has turned the sandbox off', async () => {
  await start({ env: { APPIMAGE: '/a.AppImage' } })
  expect(seen.switches).toEqual(['enable-unsafe-swiftshader'])
  await quit()
  reset()
  seen.switches.push('no-sandbox')
  await expect(start({ env: { APPIMAGE: '/a.AppImage' } })).rejects.toThrow('does not run without one')
  expect(seen.windows).toEqual([])
})

test('the page can go nowhere, open nothing, and have only the permissions that it needs', async () => {
  const { contents } = await start()
  const isBlocked = (url) => isPrevented(contents, 'will-frame-navigate', { url, isMainFrame: true })
  expect([PAGE, 'https://other.test/', 'file:///a.obj', `${PAGE}api/picked`].map(isBlocked)).toEqual([
    false,
    true,
    true,
    true,
  ])
  expect(contents.openWindow({})).toEqual({ action: 'deny' })
  expect(isPrevented(contents, 'will-attach-webview')).toBe(true)
  for (const [permission, url, allowed] of [
    ['pointerLock', 'foothold://app', true],
    ['pointerLock', 'foothold://app.other', false],
    ['media', PAGE, false],
  ]) {
    expect(seen.checkPermission(contents, permission, url, {})).toBe(allowed)
    expect(
      await new Promise((answer) =>
        seen.requestPermission(contents, permission, answer, { requestingUrl: url }),
      ),
    ).toBe(allowed)
  }
})

test('every channel refuses another sender, a frame within the page, and another address', async () => {
  const { contents: sender } = await start()
  expect(seen.handlers.size).toBe(6)
  for (const handler of seen.handlers.values()) {
    for (const event of [
      { sender: {}, senderFrame: { parent: null, url: PAGE } },
      { sender, senderFrame: { parent: {}, url: PAGE } },
      { sender, senderFrame: { parent: null, url: 'https://other.test/' } },
      { sender, senderFrame: null },
    ])
      expect(() => handler(event, [])).toThrow("Only the editor's page")
  }
})

test('a second start hands its file over and quits, and the first opens it', async () => {
  const path = levelFile()
  seen.hasLock = false
  await start({ argv: ['foothold', path] })
  const { handedOver, ended, windows } = seen
  expect([ended, windows]).toEqual([true, []])

  reset()
  const { window, call, next } = await start()
  await call('start')
  app.emit('second-instance', {}, [], '/', handedOver)
  expect(await next('open-requested')).toEqual({ path })
  expect(window.state.focused).toBe(true)
})

test('a file that macOS sends before the app is ready is the first to open', async () => {
  const path = levelFile()
  const starting = start({ platform: 'darwin' })
  expect(isPrevented(app, 'open-file', {}, path)).toBe(true)
  expect(await (await starting).call('start')).toMatchObject({ path })
})

test('what is picked or dropped may then be read, and a place to save may be written', async () => {
  const { call, request } = await start()
  const [picked, dropped] = [levelFile(), levelFile()]
  await expect(call('level.open', { path: picked })).rejects.toThrow('not picked')
  expect(await bridge.pickFiles({ title: 'Open' })).toEqual([])
  seen.answer.path = picked
  expect(await bridge.pickFiles({ title: 'Open', filters: LEVELS })).toEqual([picked])
  expect(seen.dialogs.at(-1)).toMatchObject({
    defaultPath: '/documents',
    filters: [{ extensions: ['json'] }, { extensions: ['*'] }],
  })
  expect(await bridge.pathsOfDropped([{ path: dropped }, {}])).toEqual([dropped])
  for (const path of [picked, dropped]) await call('level.open', { path })

  // Typed as "a.json", it would replace a.level.json, which the dialog has not asked about.
  seen.answer.path = join(picked, '../a.json')
  const saveRequest = { title: 'Save', name: 'a', filters: LEVELS }
  expect(await bridge.pickSavePath(saveRequest)).toBeUndefined()
  seen.answer.button = 1
  await request(
    'picked',
    { path: await bridge.pickSavePath(saveRequest) },
    { method: 'PUT', body: 'written' },
  )
  expect(textOf(picked)).toBe('written')
  await quit()
})

test('closing with unsaved work waits for the page to answer', async () => {
  const { window } = await start({ platform: 'darwin' })
  const asked = vi.fn()
  const stop = bridge.onCloseRequest(asked)
  bridge.setDocument({ unsaved: true })
  window.close()
  bridge.answerClose(false)
  expect(window.state).toMatchObject({ edited: true, closed: false })
  window.close()
  bridge.answerClose(true)
  expect([asked.mock.calls.length, window.state.closed]).toEqual([2, true])
  await expect.poll(() => seen.ended).toBe(true)
  stop()
})

test('a page that has crashed can be reloaded, and one that has hung can still be closed', async () => {
  const { window, contents } = await start()
  contents.emit('render-process-gone', {}, { reason: 'oom' })
  await expect.poll(() => contents.reloads).toBe(1)
  bridge.setDocument({ unsaved: true })
  window.close()
  window.close()
  await expect.poll(() => seen.ended).toBe(true)
})

test.each([
  [100, { x: 100, width: 1000 }],
  [5000, { width: 1440 }],
])('a window left at x = %d comes back as %j', async (x, options) => {
  const { window } = await start()
  Object.assign(window.state, { bounds: { x, y: 50, width: 1000, height: 700 }, maximized: true })
  await quit()
  reset()
  expect((await start()).window).toMatchObject({ options, state: { maximized: true } })
})

const item = (id, accelerator) => ({ id, label: `${id} & go`, accelerator, enabled: true })
const MENUS = [
  {
    label: 'Edit',
    items: [
      item('copy', 'CmdOrCtrl+C'),
      'separator',
      { ...item('snap', 'Shift+G'), checked: true },
      item('odd', 'IntlRo'),
    ],
  },
  { label: 'Add', items: [] },
]

test("the page's menus run its actions, and only show their keys", async () => {
  await start()
  const chosen = new Promise(bridge.onMenu)
  bridge.setMenu(MENUS)
  const [{ submenu }, ...others] = seen.menu
  expect(others).toEqual([])
  expect(submenu).toMatchObject([
    { label: 'copy && go', accelerator: 'CmdOrCtrl+C', registerAccelerator: false },
    { type: 'separator' },
    { type: 'checkbox', checked: true },
    expect.not.objectContaining({ accelerator: expect.anything() }),
  ])
  submenu[0].click()
  expect(await chosen).toBe('copy')
})

test("on macOS only the system's keys reach the menu, where text fields find copy and undo", async () => {
  const { contents } = await start({ platform: 'darwin' })
  bridge.setMenu(MENUS)
  const [appMenu, { submenu }] = seen.menu
  expect(appMenu.role).toBe('appMenu')
  expect(submenu[0].accelerator).toBeUndefined()
  expect(submenu.at(-1).submenu).toEqual(expect.arrayContaining([{ role: 'copy' }, { role: 'undo' }]))
  const reachesMenu = ([meta, key, code]) => {
    contents.emit('before-input-event', {}, { meta, key, code })
    return !contents.ignoresMenuShortcuts
  }
  const presses = [
    [true, 'c', 'KeyC'],
    [true, 'с', 'KeyC'],
    [true, 's', 'KeyS'],
    [false, 'q', 'KeyQ'],
  ]
  expect(presses.map(reachesMenu)).toEqual([true, true, false, false])
})

import { EventEmitter } from 'node:events'
import type * as Electron from 'electron'

// The little of Electron that the shell uses, checked against Electron's own types. It records what it
// is told, and throws where Electron's documentation says that a call would be too early or too late.

type IpcHandler = Parameters<Electron.IpcMain['handle']>[1]

const fresh = () => ({
  isReady: false,
  hasLock: true,
  handedOver: undefined as unknown,
  ended: false,
  paths: new Map<string, string>(),
  switches: [] as string[],
  recent: [] as string[],
  schemes: [] as Electron.CustomScheme[],
  serve: undefined as Parameters<Electron.Protocol['handle']>[1] | undefined,
  requestPermission: null as Parameters<Electron.Session['setPermissionRequestHandler']>[0],
  checkPermission: null as Parameters<Electron.Session['setPermissionCheckHandler']>[0],
  handlers: new Map<string, IpcHandler>(),
  menu: [] as unknown[],
  windows: [] as BrowserWindow[],
  dialogs: [] as unknown[],
  answer: { path: '', button: 0 },
})

export let seen = fresh()

export function reset(): void {
  seen = fresh()
  app.removeAllListeners()
}

function requireReady(wanted: boolean): void {
  if (seen.isReady !== wanted)
    throw new Error(`This must be called ${wanted ? 'after' : 'before'} the app is ready.`)
}

export const app = Object.assign(new EventEmitter(), {
  whenReady: () => Promise.resolve().then(() => void (seen.isReady = true)),
  requestSingleInstanceLock(data) {
    seen.handedOver = data
    return seen.hasLock
  },
  setPath(name, path) {
    requireReady(false)
    seen.paths.set(name, path)
  },
  commandLine: {
    appendSwitch(name: string) {
      requireReady(false)
      seen.switches.push(name)
    },
    hasSwitch: (name: string) => seen.switches.includes(name),
  } as Electron.CommandLine,
  getPath: (name) => `/${name}`,
  addRecentDocument: (path) => void seen.recent.push(path),
  quit() {
    if (!isPrevented(app, 'will-quit')) seen.ended = true
  },
  exit: () => void (seen.ended = true),
} satisfies Partial<Electron.App>)

export const protocol = {
  registerSchemesAsPrivileged(schemes) {
    requireReady(false)
    seen.schemes = schemes
  },
  handle(_scheme, handler) {
    requireReady(true)
    seen.serve = handler
  },
} satisfies Partial<Electron.Protocol>

export const session = {
  get defaultSession(): Partial<Electron.Session> {
    requireReady(true)
    return {
      setPermissionRequestHandler: (handler) => void (seen.requestPermission = handler),
      setPermissionCheckHandler: (handler) => void (seen.checkPermission = handler),
    }
  },
}

export const ipcMain = {
  handle: (channel, handler) => void seen.handlers.set(channel, handler),
} satisfies Partial<Electron.IpcMain>

export const screen = {
  getAllDisplays(): Pick<Electron.Display, 'workArea'>[] {
    requireReady(true)
    return [{ workArea: { x: 0, y: 0, width: 1920, height: 1080 } }]
  },
}

export const Menu = {
  buildFromTemplate: (template) => (seen.menu = template) as unknown as Electron.Menu,
  setApplicationMenu: () => undefined,
} satisfies Partial<typeof Electron.Menu>

function shown<Answer>(options: unknown, answer: Answer): Promise<Answer> {
  seen.dialogs.push(options)
  return Promise.resolve(answer)
}

export const dialog = {
  showOpenDialog: (...given: unknown[]) =>
    shown(given[1], { canceled: !seen.answer.path, filePaths: [seen.answer.path] }),
  showSaveDialog: (...given: unknown[]) =>
    shown(given[1], { canceled: !seen.answer.path, filePath: seen.answer.path }),
  showMessageBox: (...given: unknown[]) =>
    shown(given[1], { response: seen.answer.button, checkboxChecked: false }),
} satisfies Partial<Electron.Dialog>

/** Emits an event, and gives whether a listener prevented its default. */
export function isPrevented(emitter: EventEmitter, name: string, details = {}, ...rest: unknown[]): boolean {
  let prevented = false
  emitter.emit(name, { ...details, preventDefault: () => (prevented = true) }, ...rest)
  return prevented
}

type Contents = Pick<
  Electron.WebContents,
  'send' | 'setWindowOpenHandler' | 'setIgnoreMenuShortcuts' | 'reload'
>

class WebContents extends EventEmitter implements Contents {
  url = ''
  reloads = 0
  ignoresMenuShortcuts = false
  openWindow?: Parameters<Contents['setWindowOpenHandler']>[0]

  send: Contents['send'] = (channel, value) => void ipcRenderer.emit(channel, {}, value)
  setWindowOpenHandler: Contents['setWindowOpenHandler'] = (handler) => void (this.openWindow = handler)
  setIgnoreMenuShortcuts: Contents['setIgnoreMenuShortcuts'] = (ignore) =>
    void (this.ignoresMenuShortcuts = ignore)
  reload: Contents['reload'] = () => void this.reloads++
}

type Window = Omit<
  Pick<Electron.BrowserWindow, keyof BrowserWindow & keyof Electron.BrowserWindow>,
  keyof EventEmitter | 'webContents'
>

export class BrowserWindow extends EventEmitter {
  readonly webContents = new WebContents()
  readonly options: Electron.BrowserWindowConstructorOptions
  state = {
    bounds: { x: 0, y: 0, width: 0, height: 0 },
    maximized: false,
    focused: false,
    edited: false,
    closed: false,
  }

  constructor(options: Electron.BrowserWindowConstructorOptions) {
    super()
    requireReady(true)
    this.options = options
    seen.windows.push(this satisfies Window)
    app.emit('web-contents-created', {}, this.webContents)
  }

  loadURL = (url: string): Promise<void> => Promise.resolve(void (this.webContents.url = url))
  getNormalBounds = (): Electron.Rectangle => this.state.bounds
  isMaximized = (): boolean => this.state.maximized
  isMinimized = (): boolean => false
  maximize = (): void => void (this.state.maximized = true)
  focus = (): void => void (this.state.focused = true)
  setDocumentEdited = (edited: boolean): void => void (this.state.edited = edited)
  setRepresentedFilename = (): void => undefined

  close(): void {
    this.state.closed = !isPrevented(this, 'close')
    if (this.state.closed) app.emit('window-all-closed')
  }
}

// The preload's side, wired to the first window.

export const exposed: Record<string, unknown> = {}

export const contextBridge = {
  exposeInMainWorld: (key, api: unknown) => void (exposed[key] = api),
} satisfies Partial<Electron.ContextBridge>

export const webUtils = { getPathForFile: (file: { path?: string }): string => file.path ?? '' }

export const ipcRenderer = Object.assign(new EventEmitter(), {
  invoke(channel, value: unknown) {
    const sender = seen.windows[0].webContents
    const event = {
      sender,
      senderFrame: { parent: null, url: sender.url },
    } as unknown as Electron.IpcMainInvokeEvent
    return new Promise((resolve) => resolve(seen.handlers.get(channel)?.(event, structuredClone(value))))
  },
} satisfies Partial<Electron.IpcRenderer>)

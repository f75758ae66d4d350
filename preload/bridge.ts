// What Electron adds to the page, as `window.foothold`. The browser host has none of it.

export interface NativeMenuItem {
  id: string
  label: string
  /** In Electron's notation, such as "CmdOrCtrl+S". It is only shown: the page handles the keys. */
  accelerator?: string
  enabled: boolean
  checked?: boolean
}

export interface NativeMenu {
  label: string
  items: (NativeMenuItem | 'separator')[]
}

export interface FileFilter {
  name: string
  /** Without the dot, such as "glb" or "level.json". */
  extensions: string[]
}

export interface OpenRequest {
  title: string
  filters?: FileFilter[]
  multiple?: boolean
  /** Picks folders in place of files. */
  folders?: boolean
  /** Where to start. */
  folder?: string
}

export interface SaveRequest {
  title: string
  /** The name to suggest. */
  name: string
  filters?: FileFilter[]
  /** Picks a folder to write into, in place of a file. */
  folders?: boolean
  folder?: string
}

export interface Bridge {
  setMenu: (menus: NativeMenu[]) => void
  onMenu: (listener: (id: string) => void) => () => void
  pickFiles: (request: OpenRequest) => Promise<string[]>
  pickSavePath: (request: SaveRequest) => Promise<string | undefined>
  /** Files that are not on disk are left out. */
  pathsOfDropped: (files: File[]) => Promise<string[]>
  /** With `unsaved`, closing the window asks the page first. */
  setDocument: (document: { path?: string; unsaved: boolean }) => void
  onCloseRequest: (listener: () => void) => () => void
  /** Answers a close request. */
  answerClose: (mayClose: boolean) => void
}

export type Channel =
  | 'set-menu'
  | 'menu'
  | 'pick-files'
  | 'pick-save-path'
  | 'dropped'
  | 'set-document'
  | 'close-request'
  | 'answer-close'

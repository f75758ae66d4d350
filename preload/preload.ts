import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge, Channel } from './bridge.ts'

function invoke<T>(channel: Channel, value: unknown): Promise<T> {
  return ipcRenderer.invoke(channel, value) as Promise<T>
}

/** The listener gets the value alone, as the event would hand the page all of IPC. */
function listen<T>(channel: Channel, listener: (value: T) => void): () => void {
  const relay = (_event: unknown, value: T): void => listener(value)
  ipcRenderer.on(channel, relay)
  return () => void ipcRenderer.off(channel, relay)
}

const bridge: Bridge = {
  setMenu: (menus) => void invoke('set-menu', menus),
  onMenu: (listener) => listen('menu', listener),
  pickFiles: (request) => invoke('pick-files', request),
  pickSavePath: (request) => invoke('pick-save-path', request),
  pathsOfDropped: (files) =>
    invoke('dropped', files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
  setDocument: (document) => void invoke('set-document', document),
  onCloseRequest: (listener) => listen('close-request', listener),
  answerClose: (mayClose) => void invoke('answer-close', mayClose),
}

contextBridge.exposeInMainWorld('foothold', bridge)

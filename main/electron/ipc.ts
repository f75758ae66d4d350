import { dialog, ipcMain, Menu, type BrowserWindow } from 'electron'
import { z } from 'zod'
import type { Channel } from '../../preload/bridge.ts'
import type { Grants } from '../api/grants.ts'
import { pickFiles, pickSavePath } from './dialogs.ts'
import { menuTemplate } from './menu.ts'
import { isOurs } from './security.ts'

const menuItem = z.object({
  id: z.string(),
  label: z.string(),
  accelerator: z.string().optional(),
  enabled: z.boolean(),
  checked: z.boolean().optional(),
})
const menus = z.array(
  z.object({ label: z.string(), items: z.array(z.union([menuItem, z.literal('separator')])) }),
)
const pickRequest = z.object({
  title: z.string(),
  filters: z.array(z.object({ name: z.string(), extensions: z.array(z.string()) })).optional(),
  folders: z.boolean().optional(),
  folder: z.string().optional(),
})

/** The main process's side of the preload's bridge. */
export function answerPage(window: BrowserWindow, grants: Grants, platform: NodeJS.Platform): void {
  const { webContents } = window
  const tell = (channel: Channel, value?: string): void => webContents.send(channel, value)
  let hasUnsaved = false
  let isAsking = false

  /** The one way in, so that every sender and every value is checked. */
  function answer<T>(channel: Channel, schema: z.ZodType<T>, respond: (value: T) => unknown): void {
    ipcMain.handle(channel, ({ sender, senderFrame }, value) => {
      if (sender !== webContents || senderFrame?.parent !== null || !isOurs(senderFrame.url))
        throw new Error("Only the editor's page may ask that.")
      return respond(schema.parse(value))
    })
  }

  answer('set-menu', menus, (wanted) =>
    Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(wanted, platform, (id) => tell('menu', id)))),
  )
  answer('pick-files', pickRequest.extend({ multiple: z.boolean().optional() }), async (request) =>
    (await pickFiles(window, request)).map((path) => grants.add(path, 'read')),
  )
  answer('pick-save-path', pickRequest.extend({ name: z.string() }), async (request) => {
    const path = await pickSavePath(window, request)
    return path && grants.add(path, 'write')
  })
  answer('dropped', z.array(z.string()), (paths) => paths.map((path) => grants.add(path, 'read')))
  answer(
    'set-document',
    z.object({ path: z.string().optional(), unsaved: z.boolean() }),
    ({ path, unsaved }) => {
      hasUnsaved = unsaved
      if (platform !== 'darwin') return
      window.setRepresentedFilename(path ?? '')
      window.setDocumentEdited(unsaved)
    },
  )
  answer('answer-close', z.boolean(), (mayClose) => {
    isAsking = false
    if (mayClose) closeNow()
  })

  function closeNow(): void {
    hasUnsaved = false
    window.close()
  }

  async function isConfirmed(message: string, button: string): Promise<boolean> {
    const detail = 'Your unsaved work will be offered back.'
    const options = { message, detail, buttons: [button, 'Cancel'], cancelId: 1 }
    return (await dialog.showMessageBox(window, { type: 'warning', ...options })).response === 0
  }

  window.on('close', (event) => {
    if (!hasUnsaved) return
    event.preventDefault()
    // A second try may mean that the page has hung, and can no longer answer.
    if (isAsking) void isConfirmed('Close without saving?', 'Close').then((yes) => yes && closeNow())
    else tell('close-request')
    isAsking = true
  })
  webContents.on('did-navigate', () => (hasUnsaved = isAsking = false))
  webContents.on('render-process-gone', (_event, { reason }) => {
    hasUnsaved = false
    if (reason !== 'clean-exit')
      void isConfirmed('The editor has crashed.', 'Reload').then((yes) =>
        yes ? webContents.reload() : closeNow(),
      )
  })
}

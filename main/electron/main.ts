import { app, dialog } from 'electron'
import { messageOf } from '../../core/level/input-error.ts'
import { startShell } from './shell.ts'

// Not awaited: Electron becomes ready only once this module has finished.
startShell(process).catch((error) => {
  console.error(error)
  // The command line has the browser host to fall back on.
  if (!process.env.FOOTHOLD_LAUNCHER) dialog.showErrorBox('Foothold could not start', messageOf(error))
  app.exit(1)
})

import type { Feature } from '../../workbench/feature.ts'
import { listenForPastes } from './clipboard.ts'
import { goToView } from './go-to-view.ts'
import { placingActions } from './placing-actions.ts'
import { placingTools } from './placing-tools.ts'
import { ruler } from './ruler.ts'

export const feature: Feature = {
  actions: [...placingActions, goToView],
  tools: [...placingTools, ruler],
  opened: (editor) => editor.whileShown((hidden) => listenForPastes(editor, hidden)),
}

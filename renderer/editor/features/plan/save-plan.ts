import { planSheet } from '../../../../core/plan/sheet.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { writePickedFile } from '../../backend/picked-files.ts'
import type { Editor } from '../../document/editor.ts'
import { pickSavePath } from '../../workbench/files/pick.tsx'
import { shownPlan } from './plan-state.ts'

/** The whole of the storey that is shown, on white, with the same notes as on screen. */
export async function savePlan(editor: Editor): Promise<void> {
  const storey = shownPlan(editor)?.plan.storey
  if (!storey) return
  const path = await pickSavePath({
    title: 'Save floor plan',
    name: `${editor.project.name} - ${storey.name}.svg`,
    filters: [{ name: 'SVG drawings', extensions: ['svg'] }],
  })
  const shown = shownPlan(editor)
  if (path === undefined || !shown) return
  await writePickedFile(
    path,
    planSheet(shown.plan, shown.notes, editor.level.name ?? editor.project.name).text,
  )
  editor.notify(`Saved ${fileNameOf(path)}`)
}

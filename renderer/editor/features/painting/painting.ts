import { Vector3, type Ray } from 'three'
import type { CellSet } from '../../../../core/level/painting/cell-set.ts'
import type { Floor } from '../../../../core/level/painting/floor.ts'
import { PAINTED_ROLES } from '../../../../core/level/painting/volumes.ts'
import { sessionOf, type Drag } from '../../viewport/tools/session.ts'
import { arc, label, type Mark } from '../../viewport/tools/sketch/marks.ts'
import type { Pointer, ToolSession } from '../../viewport/tools/tool.ts'
import { showVolumes } from '../../viewport/view-settings.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { letGrow } from './coats.ts'
import { erase, paint } from './paint-edits.ts'
import { colourOf, jobAt, type Job } from './paint-job.ts'
import { brushRadius, brushSize, paintChoice, resizeBrush, slowFill } from './paint-settings.ts'
import { Preview } from './preview.ts'
import { returnPointHandles } from './return-handles.ts'

function areaOf(floor: Floor, { cells }: CellSet): number {
  return cells.length * floor.side ** 2
}

function brushRing(viewport: Viewport, pointer: Pointer, erasing: boolean): Mark[] {
  const { role, method } = paintChoice.of(viewport.editor).getState()
  const centre = viewport.pickSurface(pointer.ray)?.point
  if (!centre || method !== 'brush') return []
  const points = arc(centre, new Vector3(brushRadius(), 0, 0), new Vector3(0, 0, brushRadius()))
  return [{ kind: erasing ? 'guide' : 'line', points, colour: colourOf({ role, erasing }) }]
}

/** The level is changed only at the end, so a step of the drag costs the same however much is painted already. */
function paintDrag(viewport: Viewport, preview: Preview, start: Pointer, erasing: boolean): Drag {
  const { editor } = viewport
  const job = jobAt(viewport, start, erasing)
  const draw = preview.claim(job)
  const rays: Ray[] = []
  let last = start
  let area = 0

  function move(pointer: Pointer): void {
    rays.push((last = pointer).ray)
    job.ready
      .then(({ floor, coat }) => {
        const covered = coat.cover(pointer)
        coat.grow?.()
        area = areaOf(floor, covered)
        draw(floor, covered)
      })
      .catch(editor.reportError)
  }
  move(start)
  return {
    move,
    end(pointer) {
      finish(viewport, job, pointer, rays).catch(editor.reportError)
      return void preview.hide()
    },
    cancel: () => preview.hide(),
    marks: () =>
      paintChoice.of(editor).getState().method === 'box'
        ? [label(viewport.pointAlong(last.ray), `${Number(area.toFixed(1))} m²`)]
        : brushRing(viewport, last, erasing),
  }
}

/** It carries on if the tool is put down, but not into another level. */
async function finish(viewport: Viewport, job: Job, pointer: Pointer, rays: Ray[]): Promise<void> {
  const { editor } = viewport

  let isCancelled = false
  const cancel = (): void => void (isCancelled = true)
  const isWanted = (): boolean => !isCancelled && !editor.closed.aborted
  const { floor, coat } = await job.ready
  const covered = coat.cover(pointer)
  await letGrow(coat, isWanted, () =>
    slowFill.of(editor).setState({ filling: { area: areaOf(floor, covered), cancel } }),
  )
  if (slowFill.of(editor).getState().filling?.cancel === cancel)
    slowFill.of(editor).setState({ filling: undefined })
  if (!isWanted()) return
  if (job.erasing) erase(viewport, job.role, floor, covered, rays)
  else paint(editor, job.volume, job.role, floor, covered)
}

export function painting(viewport: Viewport, isEraser: boolean): ToolSession {
  const { editor } = viewport
  const selected = editor.selectedObjects.find(({ shape }) => shape?.type === 'painted')
  const role = PAINTED_ROLES.find((type) => type === selected?.role?.type)
  if (role) paintChoice.of(editor).setState({ role })
  if (!showVolumes.get()) showVolumes.set(true)

  const preview = new Preview(viewport)
  const erases = ({ shift }: Pointer): boolean => isEraser !== shift
  const session = sessionOf(viewport, {
    handles: () => (isEraser ? [] : returnPointHandles(viewport)),
    press: (start) => paintDrag(viewport, preview, start, erases(start)),
    hover(pointer) {
      if (pointer && !slowFill.of(editor).getState().filling)
        preview.hover(pointer, erases(pointer)).catch(editor.reportError)
      else preview.hide()
      return pointer ? brushRing(viewport, pointer, erases(pointer)) : []
    },
    cancel() {
      const { filling } = slowFill.of(editor).getState()
      filling?.cancel()
      return filling !== undefined
    },
    wheel({ shift }, notches) {
      if (shift) resizeBrush(notches)
      return shift
    },
  })
  const subscriptions = [
    brushSize.subscribe(session.refresh),
    paintChoice.of(editor).subscribe(session.refresh),
  ]
  return {
    ...session,
    dispose() {
      for (const unsubscribe of subscriptions) unsubscribe()
      preview.dispose()
      session.dispose()
    },
  }
}

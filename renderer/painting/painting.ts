import { Vector3, type Ray } from 'three'
import type { CellSet } from '../../core/level/painting/cell-set.ts'
import { Floor, type FloorCell } from '../../core/level/painting/floor.ts'
import { gridOf, PAINTED_ROLES } from '../../core/level/painting/volumes.ts'
import { playerOf } from '../../core/level/schema/level.ts'
import { sessionOf, type Drag } from '../placing/session.ts'
import { arc, label, type Mark } from '../placing/sketch/marks.ts'
import { COLOURS } from '../scene/colours.ts'
import { currentLevel, selectedObjects, useEditor } from '../state/editor.ts'
import { levelSolids } from '../state/solids.ts'
import { reportError } from '../ui/notices.ts'
import type { Pointer, ToolSession } from '../viewport/tool.ts'
import { showVolumes } from '../viewport/view-settings.ts'
import type { Viewport } from '../viewport/viewport.ts'
import { COATS, type Coat } from './coats.ts'
import { erase, paint, volumeFor } from './paint-edits.ts'
import { PaintPreview } from './paint-preview.ts'
import { brushRadius, brushSize, resizeBrush, usePaint } from './paint-settings.ts'
import { returnPointHandles } from './return-handles.ts'

/** Before a click, a fill shows no more cells than this, so that hovering stays quick. */
const MOST_PREVIEWED = 12_000

/** The level's solids may still be loading, so the floor is a promise, and what the pointer does waits its turn. */
async function floorFor(volume: string | undefined): Promise<Floor> {
  const level = currentLevel()
  const { world } = await levelSolids()
  return new Floor(world, playerOf(level), volume === undefined ? undefined : gridOf(level, volume))
}

export function painting(viewport: Viewport, isEraser: boolean): ToolSession {
  const preview = new PaintPreview()
  /** Goes up whenever what is on its way to the preview is no longer wanted. */
  let turn = 0
  let hovered: { key: string; fill?: { key: string; coat: Coat } } = { key: '' }
  const erases = ({ shift }: Pointer): boolean => isEraser !== shift
  const colourOf = (erasing: boolean): string =>
    erasing ? COLOURS.selection : COLOURS[usePaint.getState().role]

  function show(floor: Floor, { cells }: CellSet<FloorCell>, erasing: boolean): void {
    preview.show(floor, cells, colourOf(erasing), !erasing)
    viewport.redraw()
  }
  function hide(): void {
    turn++
    hovered = { ...hovered, key: '' }
    if (preview.visible) viewport.redraw()
    preview.visible = false
  }

  async function previewAt(pointer: Pointer): Promise<void> {
    const { method, role } = usePaint.getState()
    const state = JSON.stringify([viewport.level.revision, role, erases(pointer)])
    const key = JSON.stringify([state, method, pointer.ray, brushRadius()])
    if (key === hovered.key) return
    hovered.key = key
    const mine = ++turn
    const floor = await floorFor(erases(pointer) ? undefined : volumeFor(viewport, pointer.ray))
    if (mine !== turn) return
    let coat = COATS[method](viewport, floor, pointer, MOST_PREVIEWED)
    if (method === 'fill')
      coat = (hovered.fill = hovered.fill?.key === state ? hovered.fill : { key: state, coat }).coat
    show(floor, coat(pointer), erases(pointer))
  }

  function ring(pointer: Pointer, erasing: boolean): Mark[] {
    const centre = viewport.pickSurface(pointer.ray)?.point
    if (!centre || usePaint.getState().method !== 'brush') return []
    const points = arc(centre, new Vector3(brushRadius(), 0, 0), new Vector3(0, 0, brushRadius()))
    return [{ kind: erasing ? 'guide' : 'line', points, colour: colourOf(erasing) }]
  }

  function press(start: Pointer): Drag {
    const erasing = erases(start)
    const volume = erasing ? undefined : volumeFor(viewport, start.ray)
    const { method } = usePaint.getState()
    const { opened } = useEditor.getState()
    const ready = floorFor(volume).then((floor) => ({ floor, coat: COATS[method](viewport, floor, start) }))
    const rays: Ray[] = []
    let [last, area, isCancelled] = [start, 0, false]
    let mine = ++turn
    function inTurn(pointer: Pointer, then: (floor: Floor, covered: CellSet<FloorCell>) => void): void {
      const isWanted = (): boolean => !isCancelled && useEditor.getState().opened === opened
      ready.then(({ floor, coat }) => isWanted() && then(floor, coat(pointer))).catch(reportError)
    }
    function move(pointer: Pointer): void {
      rays.push((last = pointer).ray)
      inTurn(pointer, (floor, covered) => {
        area = covered.cells.length * floor.side ** 2
        if (mine === turn) show(floor, covered, erasing)
      })
    }
    move(start)
    return {
      move,
      end(pointer) {
        inTurn(pointer, (floor, covered) =>
          erasing ? erase(viewport, floor, covered, rays) : paint(volume, floor, covered),
        )
        mine = -1
        return void hide()
      },
      cancel() {
        isCancelled = true
        hide()
      },
      marks: () =>
        method === 'brush'
          ? ring(last, erasing)
          : [label(viewport.pointAlong(last.ray), `${Number(area.toFixed(1))} m²`)],
    }
  }

  takeUpSelectedRole()
  if (!showVolumes.get()) showVolumes.set(true)
  viewport.scene.add(preview)
  const session = sessionOf(viewport, {
    handles: () => (isEraser ? [] : returnPointHandles(viewport)),
    press,
    hover(pointer) {
      if (pointer) previewAt(pointer).catch(reportError)
      else hide()
      return pointer ? ring(pointer, erases(pointer)) : []
    },
    wheel({ shift }, notches) {
      if (shift) resizeBrush(notches)
      return shift
    },
  })
  const subscriptions = [brushSize.subscribe(session.refresh), usePaint.subscribe(session.refresh)]
  return {
    ...session,
    dispose() {
      for (const unsubscribe of subscriptions) unsubscribe()
      hide()
      preview.dispose()
      session.dispose()
    },
  }
}

function takeUpSelectedRole(): void {
  const selected = selectedObjects().find(({ shape }) => shape?.type === 'painted')
  const role = PAINTED_ROLES.find((type) => type === selected?.role?.type)
  if (role) usePaint.setState({ role })
}

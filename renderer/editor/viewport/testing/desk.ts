import { Material, MathUtils, Texture, Vector3 } from 'three'
import { onTestFinished, vi } from 'vitest'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import { emptyLevel, type Level } from '../../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { findObject } from '../../../../core/level/structure.ts'
import { Editor } from '../../document/editor.ts'
import { viewportOf } from '../level-viewport.ts'
import { sketchOf } from '../tools/sketch/sketch-store.ts'
import { gridSize, snapsToSurfaces, snapsToVertices, usesLocalAxes } from '../tools/snap-settings.ts'
import type { Pointer, Tool, ToolSession } from '../tools/tool.ts'

// The real viewport, with nothing to draw on and no back end to keep settings in.
vi.mock('../../../scene/level-renderer.ts', () => ({
  LevelRenderer: class {
    canvas = Object.assign(new EventTarget(), { setAttribute() {} })
    resize() {}
    forceContextLoss() {}
    close() {}
  },
}))
vi.mock('../../../scene/lettering.ts', async (original) => ({
  ...(await original<object>()),
  createLettering: () => new Material(),
}))
vi.mock('../level/textures.ts', () => ({ loadMap: () => new Texture() }))
vi.mock('../../backend/client.ts', () => ({ call: async () => ({}), onBackendEvent: () => () => {} }))
vi.stubGlobal('window', { setTimeout() {}, clearTimeout() {} })
vi.stubGlobal('requestAnimationFrame', () => 0)

type Spot = Triple | { x: number; y: number }
type Keys = Partial<Pick<Pointer, 'shift' | 'ctrl'>>

export const box = (id: string, position: Triple, size: Triple = [1, 1, 1], more = {}): LevelObject => ({
  id,
  position,
  shape: { type: 'box', size },
  ...more,
})
export const FLOOR = box('floor', [0, -0.5, 0], [20, 1, 20])

/** An open level with a tool in the hand, and a pointer to aim at points in it. */
export function deskWith(tool: Tool | undefined, objects: LevelObject[], fields: Partial<Level> = {}) {
  gridSize.set(0.5)
  for (const setting of [snapsToSurfaces, snapsToVertices, usesLocalAxes]) setting.set(false)
  const editor = new Editor(
    { id: 'test', name: 'Test' },
    { level: { ...emptyLevel('Test'), ...fields, objects }, scripts: {} },
  )
  const viewport = viewportOf(editor)
  viewport.resize(1000, 800)
  const session: ToolSession = tool?.take(viewport) ?? { dispose() {} }
  onTestFinished(() => {
    session.dispose()
    editor.close()
  })

  function lookFrom(eye: Triple) {
    const [x, y, z] = eye
    const [yaw, pitch] = [Math.atan2(x, z), -Math.atan2(y, Math.hypot(x, z))].map(MathUtils.radToDeg)
    viewport.rig.place(new Vector3(...eye), yaw, pitch, Math.hypot(...eye))
  }
  function pointerAt(spot: Spot, keys: Keys = {}): Pointer {
    const { x, y } = Array.isArray(spot)
      ? (viewport.toScreen(new Vector3(...spot)) ?? { x: NaN, y: NaN })
      : spot
    return { x, y, ray: viewport.rayAt(x, y), shift: false, ctrl: false, ...keys }
  }
  const hover = (spot: Spot, keys?: Keys) => session.move?.(pointerAt(spot, keys))
  function hold(spots: Spot[], keys?: Keys) {
    hover(spots[0], keys)
    session.down?.(pointerAt(spots[0], keys))
    for (const spot of spots.slice(1)) hover(spot, keys)
  }
  function drag(spots: Spot[], keys?: Keys) {
    hold(spots, keys)
    session.up?.(pointerAt(spots[spots.length - 1], keys))
  }
  /** The point in the world where a gizmo's arm ends. */
  function armTip(pivot: Triple, direction: Triple, beyond = 0): Triple {
    const size = (88 * viewport.rig.spanAt(new Vector3(...pivot))) / viewport.size.y
    return new Vector3(...direction)
      .setLength(size + beyond)
      .add(new Vector3(...pivot))
      .toArray()
  }
  lookFrom([6, 10, 12])
  return {
    editor,
    viewport,
    objectOf: (id: string) => findObject(editor.level, id),
    stepsTaken: () => editor.state.history.done,
    readOuts: () =>
      sketchOf(editor)
        .getState()
        .marks.flatMap(({ kind, text }) => (kind === 'label' || kind === 'warning' ? text : [])),
    session,
    lookFrom,
    pointerAt,
    hover,
    hold,
    drag,
    armTip,
    click: (spot: Spot, keys?: Keys) => drag([spot], keys),
  }
}

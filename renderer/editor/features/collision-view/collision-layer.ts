import { BufferAttribute, BufferGeometry, Group, Mesh, MeshBasicMaterial } from 'three'
import { cosDegrees } from '../../../../core/geometry/trig.ts'
import type { Placed } from '../../../../core/level/placement.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import { playerOf } from '../../../../core/level/schema/level.ts'
import type { Editor } from '../../document/editor.ts'
import type { Solids } from '../../document/solids.ts'
import { LAYERS } from '../../viewport/layers.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { createSlopeMaterial } from './slope-material.ts'

/** Draws what is solid in place of what is visible, while the collision view is on. */
export function drawCollision(viewport: Viewport): void {
  const { editor } = viewport
  const leastUp = { value: 0 }
  const surfaces = new Mesh(new BufferGeometry(), createSlopeMaterial(leastUp))
  const wire = new MeshBasicMaterial({ wireframe: true, transparent: true, opacity: 0.45 })
  // A mesh may be inside its own collider. Scenery that has none would only clutter the rooms in front of it.
  const wireOnTop = Object.assign(wire.clone(), { depthTest: false })
  const wireframes = new Group()
  surfaces.layers.set(LAYERS.collision)
  viewport.scene.add(surfaces, wireframes)
  let shown: Promise<Solids> | undefined

  function show(solids: Solids | undefined): void {
    surfaces.geometry.dispose()
    wireframes.clear()
    const drawn = solids?.objectIds.map((id) => viewport.level.find(id)) ?? []
    const differing = drawn.map((each) => each !== undefined && differsFromVisible(editor, each.placed))
    surfaces.geometry = solids ? geometryOf(solids, differing) : new BufferGeometry()
    for (const each of drawn.filter((_, number) => differing[number])) {
      if (each?.look.kind !== 'solid') continue
      const { role, collision } = each.placed.object
      const hasCollider = traitsOf(role).body === 'solid' && collision !== 'none'
      for (const { geometry, matrix } of each.look.pieces) {
        const mesh = new Mesh(geometry, hasCollider ? wireOnTop : wire)
        mesh.matrixAutoUpdate = false
        mesh.matrix.multiplyMatrices(each.matrix, matrix)
        mesh.layers.set(LAYERS.collision)
        wireframes.add(mesh)
      }
    }
    viewport.redraw()
  }

  viewport.beforeDraw(() => {
    const isOn = viewport.store.getState().collision
    // A big level takes too long to bake on every step of a drag.
    if (isOn && shown && editor.state.gestureStart) return
    const wanted = isOn ? editor.solids.bake('all') : undefined
    if (isOn) leastUp.value = cosDegrees(playerOf(editor.level).maxSlope)
    if (wanted === shown) return
    shown = wanted
    if (wanted) wanted.then((solids) => wanted === shown && show(solids), editor.reportError)
    else show(undefined)
  })
  editor.subscribe(({ history }, before) => history !== before.history && shown && viewport.redraw())
}

function differsFromVisible(
  editor: Editor,
  { object: { shape, role, collision = 'mesh' } }: Placed,
): boolean {
  const { body, seen } = traitsOf(role)
  if (!shape) return false
  if (body !== 'solid' || !seen) return (body === 'solid') !== seen
  if (collision !== 'mesh') return !(shape.type === 'box' && collision !== 'none')
  if (shape.type !== 'mesh') return false
  const parts = editor.assets.all.get(shape.source)?.info?.parts ?? []
  return parts.some(({ name, collider }) => collider !== 'visible' && (shape.node ?? name) === name)
}

function geometryOf(
  { collision: { positions, indices, objects } }: Solids,
  differing: boolean[],
): BufferGeometry {
  const differs = new Uint8Array(positions.length / 3)
  indices.forEach((vertex, corner) => (differs[vertex] = Number(differing[objects[Math.floor(corner / 3)]])))
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3))
    .setAttribute('differs', new BufferAttribute(differs, 1))
    .setIndex(new BufferAttribute(indices, 1))
}

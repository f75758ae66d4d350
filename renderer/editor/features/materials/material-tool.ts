import { Matrix3, Matrix4, Vector3, type Ray } from 'three'
import { toMatrix } from '../../../../core/geometry/transform.ts'
import { paintFace, paintObjects } from '../../../../core/level/edits/materials.ts'
import { materialOfFace } from '../../../../core/level/materials/coats.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { faceFinder, onlyFaces, rimOf } from '../../../../core/level/shapes/faces.ts'
import { COLOURS } from '../../../scene/colours.ts'
import type { Drawn } from '../../viewport/level/level-view.ts'
import type { Solid } from '../../viewport/level/painted-pieces.ts'
import { isLocked } from '../../viewport/tools/selection-frame.ts'
import { sessionOf, type Drag } from '../../viewport/tools/session.ts'
import { label, type Mark } from '../../viewport/tools/sketch/marks.ts'
import type { Pointer, ToolSession } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { wordsOf } from '../../workbench/forms/binding.ts'
import { brush, type Stroke } from './brush.ts'
import { nameOf } from './material-name.ts'

interface Target {
  drawn: Drawn
  point: Vector3
  /** An imported mesh has none, and is painted whole. */
  face?: string
}

export function materialTool(viewport: Viewport): ToolSession {
  const { editor } = viewport
  const store = brush.of(editor)
  const strokeOf = ({ ctrl, shift }: Pointer): Stroke =>
    ctrl ? 'pick' : shift ? 'object' : store.getState().stroke

  function pickUp({ ray }: Pointer): undefined {
    const target = targetAt(viewport, ray)
    if (!target) return
    const { stroke } = store.getState()
    const material = materialOfFace(target.drawn.placed.object, target.face) ?? {}
    store.setState({ material, stroke: stroke === 'pick' ? 'face' : stroke })
  }

  /** All that the pointer passes over is painted in one step. */
  function paint(start: Pointer): Drag {
    const { material } = store.getState()
    const gesture = editor.beginGesture(`Apply ${nameOf(material)}`)
    const painted = new Map<string, (level: Level) => Level>()
    function move({ ray }: Pointer): void {
      const target = targetAt(viewport, ray)
      if (!target || isLocked(editor, target.drawn.placed.owner)) return
      // A part of an instance is painted in its prefab.
      const { id } = target.drawn.placed.object
      const face = strokeOf(start) === 'face' ? target.face : undefined
      const key = JSON.stringify([id, face])
      if (painted.has(key)) return
      painted.set(key, (level) =>
        face === undefined ? paintObjects(level, [id], material) : paintFace(level, id, face, material),
      )
      gesture.update((level) => [...painted.values()].reduce((now, change) => change(now), level))
    }
    move(start)
    return { move, end: () => void gesture.commit(), cancel: gesture.cancel, marks: () => [] }
  }

  function hover(pointer: Pointer | undefined): Mark[] {
    const target = pointer && targetAt(viewport, pointer.ray)
    if (!pointer || !target) return []
    const { drawn, point } = target
    const { object, owner } = drawn.placed
    const stroke = strokeOf(pointer)
    if (stroke !== 'pick' && isLocked(editor, owner)) return [label(point, `${owner} is locked`)]
    const face = stroke === 'object' ? undefined : target.face
    const whose = owner === object.id ? owner : `${object.id}, in every instance`
    const text =
      stroke === 'pick'
        ? `Pick up ${nameOf(materialOfFace(object, face))}`
        : `${face === undefined ? 'All' : wordsOf(face)} of ${whose}`
    return [...outlineOf(drawn, face), label(point, text)]
  }

  return sessionOf(viewport, {
    press: (pointer) => (strokeOf(pointer) === 'pick' ? pickUp(pointer) : paint(pointer)),
    hover,
  })
}

function worldMatrixOf({ matrix }: Drawn, { stretch }: Solid): Matrix4 {
  return new Matrix4().fromArray(toMatrix(stretch)).premultiply(matrix)
}

function targetAt(viewport: Viewport, ray: Ray): Target | undefined {
  const hit = viewport.pickSurface(ray)
  const solid = hit?.drawn.look.solid
  if (!hit || !solid) return hit
  const toSolid = worldMatrixOf(hit.drawn, solid).invert()
  const normal = hit.normal.clone().applyNormalMatrix(new Matrix3().getNormalMatrix(toSolid))
  return { ...hit, face: faceFinder(solid.mesh)(hit.point.clone().applyMatrix4(toSolid), normal) }
}

function outlineOf(drawn: Drawn, face: string | undefined): Mark[] {
  const { solid } = drawn.look
  if (!solid) return []
  const toWorld = worldMatrixOf(drawn, solid)
  const points = (face === undefined ? solid.faces : [face])
    .flatMap((name) => rimOf(onlyFaces(solid.mesh, [name])))
    .map((point) => new Vector3().copy(point).applyMatrix4(toWorld))
  return [{ kind: 'edges', points, colour: COLOURS.selection }]
}

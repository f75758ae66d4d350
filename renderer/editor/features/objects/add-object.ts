import { MathUtils, Vector3 } from 'three'
import { fromPose } from '../../../../core/geometry/transform.ts'
import { blockoutBounds, isCut } from '../../../../core/level/cuts.ts'
import { addObjects, freshId, tidyTriple, updateObjects } from '../../../../core/level/edits/objects.ts'
import { posedAt } from '../../../../core/level/edits/pose.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { isBlockout } from '../../../../core/level/shapes/shapes.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import { focusLevel } from '../../../ui/focus.ts'
import type { Editor } from '../../document/editor.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { aimedRay } from '../../viewport/tools/tool-host.ts'
import { chooseTool, USUAL_TOOL } from '../../viewport/tools/tool.ts'
import type { Preset } from './presets.ts'

const LAMP_HEIGHT = 2.25
const HAND_HEIGHT = 1.25
const ROUNDING = 0.25

/** Adds an object where the designer is pointing, or else in the middle of the view, and selects it. */
export function addPreset(editor: Editor, preset: Preset, label: string): void {
  const level = editor.level
  const id = freshId(level, preset.id)
  const made: LevelObject = { id, ...preset.make(id) }
  const object = (preset.sits === 'doorway' && inSelectedDoorway(editor, made)) || {
    ...made,
    ...poseFor(editor, made, preset.sits),
  }
  const spawn = traitsOf(made.role).starts
    ? level.objects.find(({ role }) => traitsOf(role).starts)
    : undefined
  chooseTool(editor, USUAL_TOOL)
  // So that the arrows nudge it, wherever it was asked for.
  focusLevel()
  // A level has one spawn, so a second is the first one moved.
  if (spawn)
    editor.edit(
      'Move the spawn',
      (now) => updateObjects(now, [spawn.id], (old) => posedAt(now, old, fromPose(object))),
      { select: [spawn.id] },
    )
  else editor.edit(`Add ${label.toLowerCase()}`, (now) => addObjects(now, [object]), { select: [id] })
}

function poseFor(
  editor: Editor,
  { shape, rotation }: LevelObject,
  sits: Preset['sits'],
): Pick<LevelObject, 'position' | 'rotation'> {
  const viewport = viewportOf(editor)
  const aimed = aimedRay(viewport)
  const ray = (sits === 'wall' ? viewport.drawing?.facingWall(aimed) : undefined) ?? aimed
  const point = viewport.pointAlong(ray)
  const normal = viewport.pickSurface(ray)?.normal ?? new Vector3(0, 1, 0)
  const [width, height, depth] = isBlockout(shape) ? shape.size : [0.7, 0, 0.7]
  const isWall = Math.abs(normal.y) < 0.5
  const turned = (yaw: number): LevelObject['rotation'] =>
    rotation ?? tidyTriple([0, MathUtils.euclideanModulo(yaw + 179, 360) - 179, 0], 2)

  if (isWall && sits === 'wall') {
    const yaw = MathUtils.radToDeg(Math.atan2(normal.x, normal.z))
    return {
      position: tidyTriple(point.addScaledVector(normal, depth / 2).toArray(), 3),
      rotation: turned(yaw),
    }
  }
  if (isWall) point.addScaledVector(normal, Math.max(width, depth) / 2)
  else if (normal.y < 0) point.y -= 0.4
  else {
    const rounded = point.clone().divideScalar(ROUNDING).round().multiplyScalar(ROUNDING).setY(point.y)
    // Rounding must not take it off the table that it was put on.
    if (Math.abs(floorUnder(editor, rounded) - point.y) < 0.01) point.copy(rounded)
  }
  const floor = floorUnder(editor, point)
  if (sits !== 'air') point.y = floor + (sits === 'wall' ? HAND_HEIGHT : height / 2)
  else if (normal.y >= 0.5) point.y = floor + LAMP_HEIGHT
  return {
    position: tidyTriple(point.toArray(), 3),
    rotation: turned(Math.round(viewport.rig.yaw / 90) * 90),
  }
}

function floorUnder(editor: Editor, point: Vector3): number {
  const viewport = viewportOf(editor)
  const ray = viewport.rayAt(0, 0).set(point.clone().setY(point.y + 0.02), new Vector3(0, -1, 0))
  return viewport.pickSurface(ray)?.point.y ?? point.y
}

/** With a cut selected, a new door fills it. */
function inSelectedDoorway(editor: Editor, door: LevelObject): LevelObject | undefined {
  const cut = viewportOf(editor).level.drawn.get(editor.selection[0])?.[0].placed
  if (!cut || !isCut(cut)) return undefined
  const { transform } = cut
  const [across, height, along] = [transform.x, transform.y, transform.z].map(
    (axis, index) => new Vector3().copy(axis).length() * cut.object.shape.size[index],
  )
  // The door lies along whichever side of the cut runs with the wall, which is the longer unless the wall is very thick.
  const face = across >= along ? transform.z : transform.x
  const { min, max } = blockoutBounds(cut)
  return {
    ...door,
    position: tidyTriple([transform.origin.x, (min[1] + max[1]) / 2, transform.origin.z]),
    rotation: tidyTriple([0, MathUtils.radToDeg(Math.atan2(face.x, face.z)), 0], 3),
    shape: { type: 'box', size: tidyTriple([Math.max(across, along), height, 0.2]) },
  }
}

import {
  DoubleSide,
  EdgesGeometry,
  LineBasicMaterial,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type BufferGeometry,
} from 'three'
import { centreOf, sizeOf } from '../../../../core/geometry/bounds.ts'
import { compose, IDENTITY, toMatrix } from '../../../../core/geometry/transform.ts'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import type { PlacedBlockout } from '../../../../core/level/cuts.ts'
import { dressingOf, type Dressing } from '../../../../core/level/dressing/dressing.ts'
import { paintOf } from '../../../../core/level/materials/paint.ts'
import type { Placed } from '../../../../core/level/placement.ts'
import type { Player } from '../../../../core/level/schema/level.ts'
import { lightSchema, type LevelObject } from '../../../../core/level/schema/object.ts'
import { builtMesh, type MeshShape } from '../../../../core/level/shapes/shapes.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import type { Piece } from '../../../scene/batches.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { createLettering, letteringKey, letteringPiece } from '../../../scene/lettering.ts'
import type { Actor } from '../../../scene/level-scene.ts'
import { roleColour } from '../../document/roles/roles.ts'
import { LAYERS } from '../layers.ts'
import { figureGeometry, MARKER_GEOMETRIES, surfaceGeometry } from './geometries.ts'
import { piecesOf, puppetOf, type Models } from './models.ts'
import {
  formOf,
  paintMaterial,
  repaintedPieces,
  solidOf,
  solidPieces,
  type PaintContext,
  type Solid,
} from './painted-pieces.ts'
import type { SharedResources, Take } from './shared-resources.ts'

/** How one placed object is drawn. */
export interface Look {
  pieces: Piece[]
  /** Those that stay put while the object moves along its own track. */
  fixed?: Piece[]
  /** What is drawn in place of `pieces`, if clips may move it. Those are still what is clicked and measured. */
  animated?: Actor
  /** Line geometry, for the edges of what is see-through. */
  outlines: Piece[]
  /** `solid` is a surface that can be built on; `ghost` is see-through; a `marker` stands for something with no shape. */
  kind: 'solid' | 'ghost' | 'marker'
  /** Of a built shape that is seen. */
  solid?: Solid
  /** The shared resources that it holds. */
  receipt: string[]
}

export interface LookContext extends PaintContext {
  resources: SharedResources
  models: Models
  player: Player
  walking: boolean
}

type Form = Pick<Piece, 'geometry' | 'matrix'>

const UNMOVED = new Matrix4()
const UNIT: Triple = [1, 1, 1]

export function lookOf(placed: Placed, cuts: PlacedBlockout[], isGroup: boolean, context: LookContext): Look {
  const receipt: string[] = []
  const take: Take = (key, make) => context.resources.take(receipt, key, make)
  const { shape, role, material } = placed.object
  if (!shape)
    return {
      pieces: markerPieces(placed.object, isGroup, context, take),
      outlines: [],
      kind: 'marker',
      receipt,
    }

  const ghost = (forms: Form[], colour: string, layer: number): Look => ({
    ...ghostPieces(forms, colour, layer, take),
    kind: 'ghost',
    receipt,
  })
  const { seen, body } = traitsOf(role)
  const unseen = (forms: Form[]): Look =>
    ghost(forms, roleColour(role), body === 'volume' ? LAYERS.volumes : LAYERS.editing)
  if (shape.type === 'mesh') {
    const own = modelPieces(shape, context)
    if (own.length === 0) return ghost([standIn(shape, context, take)], COLOURS.blocker, LAYERS.editing)
    if (!seen) return unseen(own)
    const pieces = material ? repaintedPieces(placed, own, context, take) : own
    // In a walk, a wire may play a clip on anything.
    const model = (placed.object.animation ?? context.walking) && context.models.get(shape.source)
    const animated = model
      ? puppetOf(model, shape.node, material ? { material: pieces[0].material } : {})
      : undefined
    return { pieces, animated, outlines: [], kind: 'solid', receipt }
  }

  const solid = solidOf(placed, shape, cuts, context, take)
  if (!seen) return unseen([formOf(solid, solid.faces, take)])
  const pieces = solidPieces(placed, solid, context, take)
  const dressing = dressingOf(placed, !context.walking)
  const worn = dressing ? dressedPieces(placed.object, dressing, pieces, context, take) : { pieces }
  return { ...worn, solid, outlines: [], kind: 'solid', receipt }
}

function dressedPieces(
  object: LevelObject,
  { parts, letterings, frame, key }: Dressing,
  plain: Piece[],
  context: LookContext,
  take: Take,
): Pick<Look, 'pieces' | 'fixed'> {
  const matrix = new Matrix4().fromArray(toMatrix(frame))
  const made = parts.map(({ mesh, colour }, index): Piece => {
    const paint = paintOf({ ...object.material, color: colour, grid: false })
    const mapping = paint.tiling && { ...paint.tiling, space: IDENTITY }
    return {
      geometry: take(`part ${index} ${JSON.stringify(mapping)} ${key}`, () => surfaceGeometry(mesh, mapping)),
      material: paintMaterial(paint, {}, context, take),
      matrix,
      layer: LAYERS.game,
    }
  })
  const letters = letterings.map((words) => ({
    ...letteringPiece(
      words,
      new Matrix4().fromArray(toMatrix(compose(frame, words.at))),
      take(letteringKey(words), () => createLettering(words)),
    ),
    layer: LAYERS.game,
  }))
  // The shape is still what is clicked and measured, so that a click between two rungs finds the ladder.
  const unseen = take('unseen', () => new MeshBasicMaterial({ visible: false }))
  const shape = parts.length > 0 ? plain.map((piece) => ({ ...piece, material: unseen })) : plain
  const fixed = made.filter((_, index) => parts[index].fixed)
  return {
    pieces: [...shape, ...made.filter((piece) => !fixed.includes(piece)), ...letters],
    fixed: fixed.length > 0 ? fixed : undefined,
  }
}

function modelPieces({ source, node }: MeshShape, { models }: LookContext): Piece[] {
  const model = models.get(source)
  return model ? piecesOf(model, node) : []
}

/** A box for a mesh that is missing or still loading, or for a part that is only a collider. Tools go by its size. */
function standIn({ source, node }: MeshShape, { models }: LookContext, take: Take): Form {
  const geometry = take('stand-in', () => surfaceGeometry(builtMesh({ type: 'box', size: UNIT })))
  const info = models.infoOf(source)
  const whole = info && { bounds: info.bounds, origin: [0, 0, 0] }
  const part = node === undefined ? whole : info?.parts.find(({ name }) => name === node)
  if (!part) return { geometry, matrix: new Matrix4().makeTranslation(0, 0.5, 0) }
  const [x, y, z] = centreOf(part.bounds).map((middle, axis) => middle - part.origin[axis])
  const [width, height, depth] = sizeOf(part.bounds).map((side) => Math.max(side, 0.01))
  return { geometry, matrix: new Matrix4().makeScale(width, height, depth).setPosition(x, y, z) }
}

function ghostPieces(
  forms: Form[],
  color: string,
  layer: number,
  take: Take,
): Pick<Look, 'pieces' | 'outlines'> {
  const fill = take(`ghost ${color}`, () => {
    const material = new MeshBasicMaterial({
      color,
      transparent: true,
      opacity: 0.17,
      depthWrite: false,
      side: DoubleSide,
    })
    // Drawn just in front of any wall or floor that it lies flush with.
    return Object.assign(material, {
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
      forceSinglePass: true,
    })
  })
  const line = take(`line ${color}`, () => new LineBasicMaterial({ color }))
  const edges = (geometry: BufferGeometry): BufferGeometry =>
    take(`edges ${geometry.id}`, () => new EdgesGeometry(geometry, 50))
  return {
    pieces: forms.map((form) => ({ ...form, material: fill, layer })),
    outlines: forms.map(({ geometry, matrix }) => ({
      geometry: edges(geometry),
      matrix,
      material: line,
      layer,
    })),
  }
}

function markerPieces(
  { role, light, sound }: LevelObject,
  isGroup: boolean,
  { player }: LookContext,
  take: Take,
): Piece[] {
  const marker = (key: string, make: () => BufferGeometry, color: string): Piece => ({
    geometry: take(`marker ${key}`, make),
    material: take(
      `marker ${color}`,
      () => new MeshLambertMaterial({ color, emissive: color, emissiveIntensity: 0.35 }),
    ),
    matrix: UNMOVED,
    layer: LAYERS.editing,
  })
  if (traitsOf(role).starts)
    return [marker(`${player.radius} ${player.height}`, () => figureGeometry(player), COLOURS.spawn)]
  if (light) {
    const { type, color } = lightSchema.parse(light)
    return [marker(type, MARKER_GEOMETRIES[type], color)]
  }
  return isGroup && !role && !sound ? [] : [marker('place', MARKER_GEOMETRIES.place, roleColour(role))]
}

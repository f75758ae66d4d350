import {
  Color,
  DoubleSide,
  EdgesGeometry,
  FrontSide,
  LineBasicMaterial,
  Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type BufferGeometry,
  type Material,
  type Texture,
} from 'three'
import { centreOf, sizeOf } from '../../../../core/geometry/bounds.ts'
import { compose, invert, toMatrix } from '../../../../core/geometry/transform.ts'
import { length, type Triple } from '../../../../core/geometry/vec3.ts'
import { isCuttable, type Carve, type PlacedBlockout } from '../../../../core/level/cuts.ts'
import { dressingOf, type Dressing } from '../../../../core/level/dressing/dressing.ts'
import type { Placed } from '../../../../core/level/placement.ts'
import type { Player } from '../../../../core/level/schema/level.ts'
import { lightSchema, materialSchema, type LevelObject } from '../../../../core/level/schema/object.ts'
import {
  builtMesh,
  merelyStretches,
  type BuiltShape,
  type MeshShape,
} from '../../../../core/level/shapes/shapes.ts'
import { stepCount } from '../../../../core/level/shapes/stairs.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import type { Piece } from '../../../scene/batches.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { createLettering, letteringKey, letteringPiece } from '../../../scene/lettering.ts'
import { createPaint, PLAIN_COLOUR } from '../../../scene/paint.ts'
import { roleColour } from '../../document/roles/roles.ts'
import { LAYERS } from '../layers.ts'
import { figureGeometry, MARKER_GEOMETRIES, surfaceGeometry } from './geometries.ts'
import { piecesOf, type Models } from './models.ts'
import type { SharedResources } from './shared-resources.ts'

/** How one placed object is drawn. */
export interface Look {
  pieces: Piece[]
  /** Those that stay put while the object moves along its own track. */
  fixed?: Piece[]
  /** Line geometry, for the edges of what is see-through. */
  outlines: Piece[]
  /** `solid` is a surface that can be built on; `ghost` is see-through; a `marker` stands for something with no shape. */
  kind: 'solid' | 'ghost' | 'marker'
  /** The shared resources that it holds. */
  receipt: string[]
}

export interface LookContext {
  resources: SharedResources
  models: Models
  player: Player
  walking: boolean
  /** A key that changes when the image does, and a way to load it. */
  texture: (path: string) => { key: string; load: () => Texture }
  carve: Carve | undefined
}

type Take = <Resource extends { dispose: () => void }>(key: string, make: () => Resource) => Resource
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
  const own = shape.type === 'mesh' ? modelPieces(shape, context) : []
  if (shape.type === 'mesh' && own.length === 0)
    return ghost([standIn(shape, context, take)], COLOURS.blocker, LAYERS.editing)

  const forms = shape.type === 'mesh' ? own : [builtForm(placed, shape, cuts, context, take)]
  const { seen, body } = traitsOf(role)
  if (!seen) return ghost(forms, roleColour(role), body === 'volume' ? LAYERS.volumes : LAYERS.editing)
  if (shape.type === 'mesh' && !material) return { pieces: own, outlines: [], kind: 'solid', receipt }
  const paint = paintOf(placed.object, context, take)
  const pieces = forms.map((form) => ({ ...form, material: paint, layer: LAYERS.game }))
  const dressing = dressingOf(placed, !context.walking)
  const worn = dressing ? dressedPieces(placed.object, dressing, pieces, context, take) : { pieces }
  return { ...worn, outlines: [], kind: 'solid', receipt }
}

function dressedPieces(
  object: LevelObject,
  { parts, letterings, frame, key }: Dressing,
  plain: Piece[],
  context: LookContext,
  take: Take,
): Pick<Look, 'pieces' | 'fixed'> {
  const matrix = new Matrix4().fromArray(toMatrix(frame))
  const { tile } = materialSchema.parse(object.material ?? {})
  const made = parts.map(({ mesh, colour }, index): Piece => ({
    geometry: take(`part ${index} ${tile} ${key}`, () =>
      surfaceGeometry(mesh, [1 / tile, 1 / tile, 1 / tile]),
    ),
    material: paintOf(
      { ...object, material: { ...object.material, color: colour, grid: false } },
      context,
      take,
    ),
    matrix,
    layer: LAYERS.game,
  }))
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

function builtForm(
  placed: Placed,
  shape: BuiltShape,
  cuts: PlacedBlockout[],
  { carve }: LookContext,
  take: Take,
): Form {
  const { material } = placed.object
  const { x, y, z } = placed.transform
  const tile = material?.texture === undefined ? undefined : materialSchema.parse(material).tile
  const repeats: Triple | undefined = tile
    ? [length(x) / tile, length(y) / tile, length(z) / tile]
    : undefined

  if (carve && cuts.length > 0 && isCuttable(placed)) {
    const holes = cuts.map((cut) => [
      cut.object.shape,
      toMatrix(compose(invert(placed.transform), cut.transform)),
    ])
    return {
      geometry: take(JSON.stringify([shape, holes, repeats]), () =>
        surfaceGeometry(carve(placed, cuts), repeats),
      ),
      matrix: UNMOVED,
    }
  }
  // Shapes that merely stretch share one geometry, so boxes of any size are one draw call.
  const stretches = !repeats && merelyStretches(shape)
  const built = stretches
    ? { ...shape, size: UNIT, ...(shape.type === 'stairs' && { steps: stepCount(shape) }) }
    : shape
  return {
    geometry: take(JSON.stringify([built, repeats]), () => surfaceGeometry(builtMesh(built), repeats)),
    matrix: stretches ? new Matrix4().makeScale(...shape.size) : UNMOVED,
  }
}

function paintOf(object: LevelObject, context: LookContext, take: Take): Material {
  const image = object.material?.texture === undefined ? undefined : context.texture(object.material.texture)
  const map = image && take(image.key, image.load)
  // A built shape is closed, and without its back faces the camera can see out of it.
  const side = object.shape?.type === 'mesh' ? DoubleSide : FrontSide
  return take(`paint ${JSON.stringify(object.material)} ${image?.key} ${side}`, () => {
    const { color = map ? '#ffffff' : PLAIN_COLOUR, grid, glow } = materialSchema.parse(object.material ?? {})
    return createPaint({
      color,
      emissive: new Color(color).multiplyScalar(glow),
      map: map ?? null,
      grid,
      side,
    })
  })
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

import { Color, DoubleSide, FrontSide, Matrix4, type Material, type Texture } from 'three'
import {
  compose,
  fromPose,
  IDENTITY,
  invert,
  toMatrix,
  type Transform,
} from '../../../../core/geometry/transform.ts'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import { isCuttable, type Carve, type PlacedBlockout } from '../../../../core/level/cuts.ts'
import { coatsOf, mappingOf } from '../../../../core/level/materials/coats.ts'
import { paintOf, type MapFile, type Paint } from '../../../../core/level/materials/paint.ts'
import { MAP_KINDS, type MapKind } from '../../../../core/level/materials/presets.ts'
import type { Placed } from '../../../../core/level/placement.ts'
import { facesOf, keepFaces, onlyFaces, type FacedMesh } from '../../../../core/level/shapes/faces.ts'
import type { Mapping } from '../../../../core/level/shapes/mapping.ts'
import { builtMesh, merelyStretches, type BuiltShape } from '../../../../core/level/shapes/shapes.ts'
import { stepCount } from '../../../../core/level/shapes/stairs.ts'
import { curvedFacesOf } from '../../../../core/level/shapes/surface.ts'
import type { Piece } from '../../../scene/batches.ts'
import { createPaint } from '../../../scene/paint.ts'
import { LAYERS } from '../layers.ts'
import { surfaceGeometry } from './geometries.ts'
import type { Take } from './shared-resources.ts'

export interface PaintContext {
  /** A key that changes when the image does, and a way to load it. */
  texture: (file: MapFile, kind: MapKind) => { key: string; load: () => Texture }
  standsStill: (placed: Placed) => boolean
  carve: Carve | undefined
}

/** A built shape less its cuts. */
export interface Solid {
  key: string
  mesh: FacedMesh
  faces: string[]
  curved: Set<string>
  /** From the mesh's space to its object's. */
  stretch: Transform
}

const UNIT: Triple = [1, 1, 1]

export function solidOf(
  placed: Placed,
  shape: BuiltShape,
  cuts: PlacedBlockout[],
  { carve }: PaintContext,
  take: Take,
): Solid {
  function share(identity: unknown, make: () => FacedMesh, stretch = IDENTITY): Solid {
    const key = `solid ${JSON.stringify(identity)}`
    const shared = take(key, () => {
      const mesh = make()
      return { mesh, faces: [...new Set(facesOf(mesh))], curved: curvedFacesOf(mesh), dispose() {} }
    })
    return { ...shared, key, stretch }
  }
  if (carve && cuts.length > 0 && isCuttable(placed)) {
    const holes = cuts.map((cut) => [
      cut.object.shape,
      toMatrix(compose(invert(placed.transform), cut.transform)),
    ])
    return share([shape, holes], () => keepFaces(builtMesh(shape), carve(placed, cuts)))
  }
  // Shapes that merely stretch share one geometry, so boxes of any size are one draw call.
  if (!merelyStretches(shape)) return share(shape, () => builtMesh(shape))
  const unit = { ...shape, size: UNIT, ...(shape.type === 'stairs' && { steps: stepCount(shape) }) }
  return share(unit, () => builtMesh(unit), fromPose({ scale: shape.size }))
}

/** Some of a solid's faces. */
export function formOf(
  { key, mesh, stretch }: Solid,
  faces: string[],
  take: Take,
  mapping?: Mapping,
): Pick<Piece, 'geometry' | 'matrix'> {
  return {
    geometry: take(JSON.stringify([key, faces, mapping]), () =>
      surfaceGeometry(onlyFaces(mesh, faces), mapping),
    ),
    matrix: new Matrix4().fromArray(toMatrix(stretch)),
  }
}

/** Where it can, the shader lays the texture, since texture coordinates would give each piece a geometry of its own. */
export function solidPieces(placed: Placed, solid: Solid, context: PaintContext, take: Take): Piece[] {
  return coatsOf(placed.object, solid.faces).flatMap(({ material, faces }) => {
    const paint = paintOf(material)
    const piece = (some: string[], mapping?: Mapping): Piece => ({
      ...formOf(solid, some, take, mapping),
      material: paintMaterial(paint, { projected: !mapping }, context, take),
      layer: LAYERS.game,
    })
    if (!paint.tiling) return [piece(faces)]
    const { space: own, ...tiling } = mappingOf(paint.tiling, placed.transform)
    const space = compose(own, solid.stretch)
    if (!isProjected(paint, placed, context)) return [piece(faces, { ...tiling, space })]
    const curved = faces.filter((face) => solid.curved.has(face))
    const flat = faces.filter((face) => !solid.curved.has(face))
    const anywhere = { ...space, origin: { x: 0, y: space.origin.y, z: 0 } }
    return [
      ...(flat.length > 0 ? [piece(flat)] : []),
      ...(curved.length > 0 ? [piece(curved, { ...tiling, space: anywhere })] : []),
    ]
  })
}

/** An imported mesh in its object's material. */
export function repaintedPieces(placed: Placed, own: Piece[], context: PaintContext, take: Take): Piece[] {
  const paint = paintOf(placed.object.material)
  const use = { projected: isProjected(paint, placed, context), isImported: true }
  const material = paintMaterial(paint, use, context, take)
  return own.map((piece) => ({ ...piece, material }))
}

function isProjected({ tiling }: Paint, placed: Placed, context: PaintContext): boolean {
  return tiling?.align === 'world' && context.standsStill(placed)
}

export function paintMaterial(
  { colour, grid, glow, roughness, metalness, maps, tiling }: Paint,
  { projected = false, isImported = false },
  context: PaintContext,
  take: Take,
): Material {
  const images = MAP_KINDS.map((kind) => maps[kind] && context.texture(maps[kind], kind))
  const [map, normalMap, roughnessMap] = images.map((image) => (image ? take(image.key, image.load) : null))
  const projection = projected && tiling ? { ...tiling, alongAxes: isImported } : undefined
  // A built shape is closed, and without its back faces the camera can see out of it.
  const plain = {
    color: colour,
    grid,
    roughness,
    metalness,
    projection,
    side: isImported ? DoubleSide : FrontSide,
  }
  return take(`paint ${JSON.stringify([plain, glow, images.map((image) => image?.key)])}`, () =>
    createPaint({ ...plain, emissive: new Color(colour).multiplyScalar(glow), map, normalMap, roughnessMap }),
  )
}

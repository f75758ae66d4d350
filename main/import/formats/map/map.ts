import { mergeMeshes } from '../../../../core/geometry/triangle-mesh.ts'
import { checkCount, LIMITS } from '../../limits.ts'
import { withoutLooseVertices } from '../../mesh/pick-vertices.ts'
import { FROM_Z_UP, sceneNode, type Material, type Scene, type SceneNode, type Surface } from '../../scene.ts'
import type { Source } from '../../sources/source.ts'
import { Coverings, isLiquid, type Contents, type Covering } from './contents.ts'
import { classOf, entitiesInPlay, isPartOfWorld } from './entities.ts'
import { liquidLook, readLooks, toSurface } from './looks.ts'
import { parseMap, type Entity } from './parse.ts'
import { tessellate, triangleCountOf } from './patches.ts'
import { polygonsOf, type Polygon } from './polygons.ts'
import { findSpawn, type Floors } from './spawn.ts'

/** This makes Quake's player, who is 56 units tall, 1.8 m. */
const METRES_PER_UNIT = 0.032

const WALKED_THROUGH = /illusionary/
const UNSEEN_VOLUME = /^(trigger_|func_(ladder|areaportal|killbox|illusionary_visblocker)$)/

interface Curve {
  face: Covering
  surface: Surface
}

/** The brushes and patches that become one part. */
interface Piece {
  name: string
  contents: Contents
  polygons: Polygon[]
  curves: Curve[]
}

export async function readMap(source: Source): Promise<Scene> {
  const entities = entitiesInPlay(parseMap(source), source).filter(
    (entity) => !UNSEEN_VOLUME.test(classOf(entity)),
  )
  const curved = entities.flatMap(({ patches }) => patches).map(triangleCountOf)
  checkCount(
    source.file,
    curved.reduce((sum, count) => sum + count, 0),
    LIMITS.triangles,
    'triangles',
  )
  const coverings = new Coverings()
  const pieces = new Map<string, Piece>()
  const floors: Floors = { brushes: [], curves: [] }
  let broken = 0
  for (const [number, entity] of entities.entries()) {
    const pieceFor = (faces: Covering[]): Piece | undefined => {
      const place = placeOf(entity, coverings.contentsOf(faces))
      if (!place) return undefined
      const key = `${place.shared ? '' : number} ${place.contents} ${place.name}`
      if (!pieces.has(key)) pieces.set(key, { ...place, polygons: [], curves: [] })
      return pieces.get(key)
    }
    for (const brush of entity.brushes) {
      const piece = pieceFor(brush)
      if (!piece) continue
      const polygons = polygonsOf(brush)
      piece.polygons.push(...polygons)
      if (polygons.length === 0) broken++
      else if (isSolid(piece)) floors.brushes.push(brush)
    }
    for (const patch of entity.patches) {
      const piece = pieceFor([patch])
      if (!piece) continue
      const surface = withoutLooseVertices(tessellate(patch))
      piece.curves.push({ face: patch, surface })
      if (isSolid(piece)) floors.curves.push(surface)
    }
    source.progress(number / entities.length)
  }
  if (broken > 0) source.warn(`${broken} of the map's brushes enclose nothing, and are left out.`)

  const textures = new Set<string>()
  for (const { contents, polygons, curves } of pieces.values()) {
    if (contents !== 'solid' && contents !== 'mist') continue
    for (const { face } of [...polygons, ...curves]) if (coverings.isDrawn(face)) textures.add(face.texture)
  }
  const looks = await readLooks(source, textures)
  return {
    nodes: [...pieces.values()].map((piece) => toNode(piece, coverings, looks)),
    metresPerUnit: METRES_PER_UNIT,
    axes: FROM_Z_UP,
    pivotless: true,
    spawn: findSpawn(entities, floors),
  }
}

function isSolid({ contents }: Piece): boolean {
  return contents === 'solid' || contents === 'clip'
}

/** The part that an entity's brush goes into, if any. A `shared` part gathers brushes from many entities. */
function placeOf(
  entity: Entity,
  made: Contents,
): { name: string; contents: Contents; shared: boolean } | undefined {
  const kind = classOf(entity)
  const walkedThrough = WALKED_THROUGH.test(kind)
  if (made === 'nothing' || (made === 'clip' && walkedThrough)) return undefined
  if (isLiquid(made)) return { name: made, contents: made, shared: true }
  if (kind === 'func_water') return { name: 'water', contents: 'water', shared: true }
  const contents = walkedThrough ? 'mist' : made
  if (isPartOfWorld(entity) || made === 'mist') {
    const name = contents === 'mist' ? 'decoration' : contents === 'clip' ? 'clip' : 'world'
    return { name, contents, shared: true }
  }
  // The clip brushes of a thing such as a door move with it.
  const name = [kind, entity.properties.get('targetname')].filter(Boolean).join(' ')
  return { name, contents: walkedThrough ? 'mist' : 'solid', shared: false }
}

function toNode(piece: Piece, coverings: Coverings, looks: Map<string, Material>): SceneNode {
  const { name, contents, polygons, curves } = piece
  const isDrawn = ({ face }: Polygon | Curve): boolean => contents !== 'clip' && coverings.isDrawn(face)
  const wet = isLiquid(contents) ? liquidLook(contents) : undefined
  const lookOf = ({ face }: Polygon | Curve): Material | undefined => wet ?? looks.get(face.texture)
  const [flat, curved] = [polygons.filter(isDrawn), curves.filter(isDrawn)]
  const surfaces = [
    ...[...groupBy(flat, lookOf)].map(([look, group]) => toSurface(group, look)),
    ...[...groupBy(curved, lookOf)].map(([material, group]) => ({ ...joinCurves(group), material })),
  ]
  const hasUnseen = isSolid(piece) && flat.length + curved.length < polygons.length + curves.length
  return sceneNode(name, surfaces, {
    use: isSolid(piece) ? 'solid' : 'decoration',
    whole: true,
    children: hasUnseen
      ? [sceneNode(name, [toSurface(polygons), joinCurves(curves)], { use: 'collider' })]
      : [],
  })
}

function joinCurves(curves: Curve[]): Surface {
  const surfaces = curves.map(({ surface }) => surface)
  const uvs = new Float32Array(surfaces.flatMap((surface) => [...(surface.uvs ?? [])]))
  return { ...mergeMeshes(surfaces), uvs, smooth: true }
}

function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? []
    groups.set(keyOf(item), group)
    group.push(item)
  }
  return groups
}

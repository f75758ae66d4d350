import { cosDegrees, sinDegrees } from '../../../../core/geometry/trig.ts'
import { FROM_Z_UP, sceneNode, type Material, type Scene, type SceneNode, type Surface } from '../../scene.ts'
import type { Source } from '../../sources/source.ts'
import { contentsOf, isDrawn, type Contents } from './contents.ts'
import { classOf, entitiesInPlay, isPartOfWorld } from './entities.ts'
import { liquidLook, readLooks, toSurface } from './looks.ts'
import { parseMap, type Entity, type Face } from './parse.ts'
import { polygonsOf, topOf, type Polygon } from './polygons.ts'

/** This makes Quake's player, who is 56 units tall, 1.8 m. */
const METRES_PER_UNIT = 0.032
/** In map units: how far Quake's player start is above the feet. */
const START_HEIGHT = 24
/** In map units: a floor this far below the start is stood on. Other games put the start 0 to 36 above it. */
const START_DROP = 64

const STARTS = ['info_player_start', 'info_player_coop', 'info_player_deathmatch']
const WALKED_THROUGH = /illusionary/
const UNSEEN_VOLUME = /^(trigger_|func_(ladder|areaportal|illusionary_visblocker)$)/

/** The brushes that become one part. */
interface Piece {
  name: string
  contents: Contents
  walkedThrough: boolean
  polygons: Polygon[]
  /** Of clip brushes in a thing such as a door, which move with it. */
  clips: Polygon[]
}

export async function readMap(source: Source): Promise<Scene> {
  const entities = entitiesInPlay(parseMap(source), source)
  const pieces = new Map<string, Piece>()
  const solids: Face[][] = []
  let broken = 0
  for (const [number, entity] of entities.entries()) {
    const kind = classOf(entity)
    if (UNSEEN_VOLUME.test(kind)) continue
    const inWorld = isPartOfWorld(entity)
    const walkedThrough = WALKED_THROUGH.test(kind)
    for (const brush of entity.brushes) {
      const made = kind === 'func_water' ? 'water' : contentsOf(brush)
      if (made === 'nothing' || (made === 'clip' && walkedThrough)) continue
      const polygons = polygonsOf(brush)
      if (polygons.length === 0) broken++
      const contents = made === 'clip' && !inWorld ? 'solid' : made
      const shared =
        contents !== 'solid' ? contents : inWorld ? (walkedThrough ? 'decoration' : 'world') : undefined
      const name = shared ?? [kind, entity.properties.get('targetname')].filter(Boolean).join(' ')
      const piece = pieces.get(shared ?? `${number}`) ?? {
        name,
        contents,
        walkedThrough,
        polygons: [],
        clips: [],
      }
      pieces.set(shared ?? `${number}`, piece)
      ;(made === 'clip' ? piece.clips : piece.polygons).push(...polygons)
      if (polygons.length > 0 && !walkedThrough && (made === 'solid' || made === 'clip')) solids.push(brush)
    }
    source.progress(number / entities.length)
  }
  if (broken > 0) source.warn(`${broken} of the map's brushes enclose nothing, and are left out.`)

  const drawn = [...pieces.values()].flatMap(({ contents, polygons }) =>
    contents === 'solid' ? polygons : [],
  )
  const looks = await readLooks(
    source,
    new Set(drawn.filter(({ face }) => isDrawn(face)).map(({ face }) => face.texture)),
  )
  return {
    nodes: [...pieces.values()].map((piece) => toNode(piece, looks)),
    metresPerUnit: METRES_PER_UNIT,
    axes: FROM_Z_UP,
    pivotless: true,
    spawn: findSpawn(entities, solids),
  }
}

function toNode(
  { name, contents, walkedThrough, polygons, clips }: Piece,
  looks: Map<string, Material>,
): SceneNode {
  const drawn = polygons.filter(({ face }) => isDrawn(face))
  if (contents === 'water' || contents === 'slime' || contents === 'lava') {
    return sceneNode(name, [toSurface(drawn, liquidLook(contents))], { use: 'decoration', whole: true })
  }
  const hasUnseen = !walkedThrough && drawn.length < polygons.length + clips.length
  return sceneNode(name, byTexture(drawn, looks), {
    use: walkedThrough ? 'decoration' : 'solid',
    whole: true,
    children: hasUnseen ? [sceneNode(name, [toSurface([...polygons, ...clips])], { use: 'collider' })] : [],
  })
}

function byTexture(polygons: Polygon[], looks: Map<string, Material>): Surface[] {
  const groups = new Map<string, Polygon[]>()
  for (const polygon of polygons) {
    const group = groups.get(polygon.face.texture) ?? []
    groups.set(polygon.face.texture, group)
    group.push(polygon)
  }
  return [...groups].map(([texture, group]) => toSurface(group, looks.get(texture)))
}

function findSpawn(entities: Entity[], solids: Face[][]): Scene['spawn'] {
  const start = STARTS.map((kind) => entities.find((entity) => classOf(entity) === kind)).find(Boolean)
  const numbers = (key: string): number[] =>
    start?.properties.get(key)?.trim().replaceAll(',', '.').split(/\s+/).map(Number) ?? []
  const [x, y, z] = numbers('origin')
  if (![x, y, z].every(Number.isFinite)) return undefined
  const angle = [numbers('angles')[1], numbers('angle')[0]].find(Number.isFinite) ?? 0
  const floor = solids.reduce((highest, brush) => {
    const top = topOf(brush, x, y) ?? Infinity
    return top <= z ? Math.max(highest, top) : highest
  }, -Infinity)
  return {
    position: [x, y, floor >= z - START_DROP ? floor : z - START_HEIGHT],
    facing: [cosDegrees(angle), sinDegrees(angle), 0],
  }
}

import { centreOf } from '../geometry/bounds.ts'
import type { Point2 } from '../geometry/polygon.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import { vec3, type Vec3 } from '../geometry/vec3.ts'
import { loadModeller } from '../level/modeller.ts'
import { playerOf, type Level } from '../level/schema/level.ts'
import { BakeCache } from '../play/bake/bake-cache.ts'
import type { LoadCollider } from '../play/bake/pieces.ts'
import { trackOf } from '../play/bake/track.ts'
import { traitsOf } from '../play/roles/roles.ts'
import { figuresOf, fittingsAmong } from './figures.ts'
import { flightOf } from './flights.ts'
import { extentOf, isGround, partsOf, type Part } from './parts.ts'
import {
  holds,
  isOn,
  rectangleRound,
  type Plan,
  type Rectangle,
  type Section,
  type Storey,
  type Surface,
} from './plan.ts'
import { Regions } from './regions.ts'
import { sectionOf } from './section.ts'
import { SIGNS } from './signs.ts'
import { standingIn, type Standing } from './standing.ts'
import { storeysOf } from './storeys.ts'
import { surfacesOf } from './surfaces.ts'

type Fabric = Pick<Plan, 'surfaces' | 'walls' | 'fittings' | 'below'>

type Memory<Value> = Map<string, { key: string; value: Value }>

const EMPTY_FRAME: Rectangle = { min: [-5, -5], max: [5, 5] }

/** Draws up the plans of a level, and keeps what an edit leaves alone. */
export class Planner {
  /** Lowest first. There is always one, once a level has been read. */
  storeys: Storey[] = []
  private readonly regions: Regions
  private readonly cache = new BakeCache()
  private parts: Part[] = []
  private standing: Standing = { cell: 1, spots: [] }
  private surveyed = ''
  /** The meshes of the last reading that was no draft. */
  private settled = new Set<TriangleMesh>()
  private readonly sections: Memory<Section> = new Map()
  private readonly grounds: Memory<Surface[]> = new Map()

  private constructor(regions: Regions) {
    this.regions = regions
  }

  static async create(): Promise<Planner> {
    return new Planner(new Regions(await loadModeller()))
  }

  /** For a draft, as in the middle of a drag, the floors are not looked for again. */
  async read(level: Level, loadCollider: LoadCollider, { isDraft = false } = {}): Promise<void> {
    this.cache.begin()
    const parts = (this.parts = await partsOf(level, loadCollider, this.cache))
    if (isDraft && this.storeys.length > 0) return
    this.settled = new Set(meshesOf(parts))
    const ground = parts.filter(isGround)
    const player = playerOf(level)
    const anchors = parts.flatMap(anchorsOf)
    const hazards = parts
      .filter(({ member }) => traitsOf(member.role).ends === 'return')
      .map(({ bounds }) => bounds)
    const key = JSON.stringify([this.numbersOf(meshesOf(ground)), anchors, hazards, player])
    if (key === this.surveyed) return
    const isDeadly = ({ x, y, z }: Vec3): boolean =>
      hazards.some(
        ({ min, max }) =>
          y <= max[1] &&
          y + player.height / 2 >= min[1] &&
          holds({ min: [min[0], min[2]], max: [max[0], max[2]] }, [x, z]),
      )
    this.standing = standingIn(meshesOf(ground), extentOf(ground), anchors, isDeadly, player)
    const spawn = parts.find(({ member }) => traitsOf(member.role).starts)
    this.storeys = storeysOf(this.standing, player.height, spawn?.bounds.min[1])
    this.surveyed = key
  }

  /** `hidden` has the ids of the level's objects to leave out. */
  planOf(storey: Storey, hidden: ReadonlySet<string> = new Set()): Plan {
    const { regions } = this
    const parts = this.parts.filter(({ member }) => !hidden.has(member.owner))
    const built = parts.filter((part) => part.built && !flightOf(part))
    const fittings = fittingsAmong(built, storey.cut)
    const within = (low: number, high: number, among = built): TriangleMesh[] =>
      meshesOf(among.filter(({ bounds }) => bounds.max[1] >= low && bounds.min[1] <= high))
    const { cut, depth } = storey
    const section = (name: string, meshes: TriangleMesh[], height: number): Section => {
      const all = this.kept(this.sections, name, meshes, height, (some) => sectionOf(some, height, regions))
      return {
        filled: all.flatMap(({ filled }) => filled),
        mass: all.flatMap(({ mass }) => mass),
        lines: all.flatMap(({ lines }) => lines),
      }
    }
    const surfaces = this.kept(
      this.grounds,
      'surfaces',
      within(depth, cut),
      [storey, this.surveyed],
      (some) => surfacesOf(some, storey, this.standing.spots, regions),
    )
    const fabric: Fabric = {
      walls: section(
        'walls',
        within(
          cut,
          cut,
          built.filter((part) => !fittings.has(part)),
        ),
        cut,
      ),
      fittings: section('fittings', meshesOf([...fittings]), cut),
      below: section('below', within(depth, depth), depth),
      surfaces: surfaces.flat().sort((a, b) => a.rise - b.rise),
    }
    const figures = figuresOf(parts, fittings, storey, regions)
    return { storey, ...fabric, figures, frame: this.frameOf(storey, fabric, figures) }
  }

  private frameOf(storey: Storey, { walls }: Fabric, figures: Plan['figures']): Rectangle {
    const { spots, cell } = this.standing
    const floors = spots.flatMap(({ x, y, z, used }): Point2[] => (used && isOn(storey, y) ? [[x, z]] : []))

    const corners = [...walls.filled, ...walls.lines].flat()
    const marks = figures.flatMap(({ kind, at, within = [] }) =>
      kind === 'prop' || kind === 'light' ? [] : [at, ...within],
    )
    const all = [...floors, ...corners, ...marks]
    return all.length > 0 ? rectangleRound(all, cell / 2) : EMPTY_FRAME
  }

  /** In a draft, what has changed is made apart from the rest, so that each step of a drag costs only that. */
  private kept<Value>(
    memory: Memory<Value>,
    name: string,
    meshes: TriangleMesh[],
    inputs: unknown,
    make: (meshes: TriangleMesh[]) => Value,
  ): Value[] {
    const still = meshes.filter((mesh) => this.settled.has(mesh))
    const key = JSON.stringify([this.numbersOf(still), inputs])
    const known = memory.get(name)
    const value = known?.key === key ? known.value : make(still)
    memory.set(name, { key, value })
    return [value, make(meshes.filter((mesh) => !this.settled.has(mesh)))]
  }

  private numbersOf(meshes: TriangleMesh[]): number[] {
    return meshes.map((mesh) => this.cache.numberOf(mesh))
  }
}

function meshesOf(parts: Part[]): TriangleMesh[] {
  return parts.flatMap(({ mesh }) => mesh ?? [])
}

/** Places that the designer means the player to get to. */
function anchorsOf({ member, bounds, mesh }: Part): Vec3[] {
  const { role, object } = member
  const [x, , z] = centreOf(bounds)
  const [foot, head] = [vec3(x, bounds.min[1], z), vec3(x, bounds.max[1], z)]
  if (object.shape?.type === 'room' && mesh) return [vec3(x, foot.y + (object.shape.thickness ?? 0.25), z)]
  if (!role) return []
  const { drawn, glyph } = SIGNS[role.type]
  if (drawn === 'rungs') return [foot, head]
  const path = drawn === 'platform' ? trackOf(member)?.path : undefined
  if (path?.type === 'slide') return path.offsets.map(([dx, dy, dz]) => vec3(x + dx, head.y + dy, z + dz))
  return (glyph ?? drawn === 'leaf') && traitsOf(role).ends !== 'return' ? [vec3(x, foot.y + 0.1, z)] : []
}

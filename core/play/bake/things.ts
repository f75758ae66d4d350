import { boundsOf, centreOf, sizeOf, type Bounds } from '../../geometry/bounds.ts'
import { fromPose, invert, transformPoint, transformVector } from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { toTriple, vec3, type Triple } from '../../geometry/vec3.ts'
import { soundSchema } from '../../level/schema/object.ts'
import type { Logic, Stance, Thing } from '../baked.ts'
import { yawTowards } from '../input.ts'
import { isUsable, traitsOf } from '../roles/roles.ts'
import type { Cast, Member } from './cast.ts'
import type { Ground } from './ground.ts'
import { boxRound, type Piece } from './pieces.ts'
import { trackOf } from './track.ts'

/** A loose thing with more triangles than this is pointed at by its box, which is quicker and easier to hit. */
const FINEST_HANDLE = 500

/** Numbers meshes, each once. */
export class MeshList {
  readonly list: TriangleMesh[] = []
  private readonly numbers = new Map<TriangleMesh, number>()

  add(mesh: TriangleMesh): number {
    const number = this.numbers.get(mesh) ?? this.list.push(mesh) - 1
    this.numbers.set(mesh, number)
    return number
  }
}

export function thingsOf(
  cast: Cast,
  pieces: Piece[],
  meshes: MeshList,
): Pick<Logic, 'things' | 'solids' | 'tracks'> {
  const numbers = new Map(cast.things.map((member, number) => [member, number]))
  const parts = cast.things.map((): Piece[] => [])
  for (const piece of pieces) {
    const { thing, role } = piece.member
    if (thing && !traitsOf(role).cuts) parts[numbers.get(thing) ?? 0].push(piece)
  }
  const solids: Logic['solids'] = []
  const tracks: Logic['tracks'] = []

  const things = cast.things.map((member, number): Thing => {
    const { id, role, object, transform, body } = member
    const form = formOf(member, parts[number])
    const origin = toTriple(transform.origin)
    const bounds = form ? boundsOf(form.positions) : { min: origin, max: origin }
    const track = trackOf(member, form && ownBounds(member, form))
    for (const { member: part, collider } of parts[number]) {
      if (collider && part.changes)
        solids.push({ thing: number, object: part.number, mesh: meshes.add(collider) })
    }
    const handle = form && (body === 'solid' || body === 'loose') ? handleOf(member, form) : undefined
    const facing = transformVector(transform, vec3(0, 0, -1))
    const yaw = yawTowards(facing.x, facing.z)
    return {
      number,
      id,
      role,
      objects: parts[number].map((part) => part.member.number),
      parent: member.parentThing && numbers.get(member.parentThing),
      absent: object.absent === true,
      required: object.required || undefined,
      lamp: member.lamp,
      sound: object.sound && soundSchema.parse(object.sound),
      bounds: handle ? boundsOf(handle.positions) : bounds,
      arrival: { position: origin, yaw },
      handle: handle && isUsable(role) ? meshes.add(handle) : undefined,
      track: track && tracks.push({ thing: number, ...track }) - 1,
      box: form && traitsOf(role).portable && uprightBoxRound(form, yaw),
    }
  })
  return { things, solids, tracks }
}

/** A volume is its own shape alone. Anything else includes its plain children. */
function formOf(member: Member, parts: Piece[]): TriangleMesh | undefined {
  const whole = member.body === 'solid' || member.body === 'loose'
  const forms = parts.flatMap((part) => (whole || part.member === member ? (part.form ?? []) : []))
  return forms.length > 1 ? mergeMeshes(forms) : forms.at(0)
}

export function ownBounds({ transform }: Member, form: TriangleMesh): Bounds {
  return boundsOf(transformMesh(invert(transform), form).positions)
}

function uprightBoxRound(form: TriangleMesh, yaw: number): Thing['box'] {
  const turn = fromPose({ rotation: [0, yaw, 0] })
  const bounds = boundsOf(transformMesh(invert(turn), form).positions)
  const [x, , z] = centreOf(bounds)
  return { base: toTriple(transformPoint(turn, vec3(x, bounds.min[1], z))), size: sizeOf(bounds) }
}

function handleOf(member: Member, form: TriangleMesh): TriangleMesh {
  const boxed = member.body === 'loose' && form.indices.length / 3 > FINEST_HANDLE
  return boxed ? transformMesh(member.transform, boxRound(ownBounds(member, form))) : form
}

/** At a marker's own position, on the floor of a volume, and on top of a solid. */
export function arrivalOn({ arrival, bounds, role }: Thing, ground: Ground): Stance {
  const [, height] = sizeOf(bounds)
  const [x, y, z] = centreOf(bounds)
  if (bounds.min.every((value, axis) => value === bounds.max[axis])) return arrival
  const solid = traitsOf(role).body === 'solid'
  const floor = solid
    ? bounds.max[1]
    : (ground.floorsUnder(vec3(x, y, z), height / 2 + 2).at(0) ?? bounds.min[1])
  const position: Triple = [x, floor, z]
  return { ...arrival, position }
}

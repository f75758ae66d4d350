import { describe } from 'vitest'
import {
  compose,
  fromPose,
  invert,
  transformPoint,
  transformVector,
  type Pose,
} from '../../geometry/transform.ts'
import { mergeMeshes, transformMesh, type TriangleMesh } from '../../geometry/triangle-mesh.ts'
import { fromTriple, vec3, type Triple } from '../../geometry/vec3.ts'
import type { WalkerSettings } from '../settings.ts'
import { createWalker, type WalkerInput } from '../walker.ts'
import { createWorld } from '../world.ts'
import { PLAYER } from './wander.ts'

interface Site {
  name: string
  pose: Pose
  Numbers: typeof Float32Array | typeof Float64Array
}

interface Holding extends Omit<WalkerInput, 'x' | 'z'> {
  /** Called before each tick, with the time at its end. */
  before?: (time: number) => void
}

const SITES: Site[] = [
  { name: 'at the origin', pose: {}, Numbers: Float64Array },
  {
    name: '10 km out and turned',
    pose: { position: [10_000, 300, -10_000], rotation: [0, 31, 0] },
    Numbers: Float64Array,
  },
  { name: '10 km out in 32 bits', pose: { position: [-10_000, 0, 10_000] }, Numbers: Float32Array },
]
const RATES = [30, 60, 240]

/** Describes the tests at each site and rate. They work in the scene's own coordinates. */
export function everywhere(tests: (stage: ReturnType<typeof stageAt>) => void) {
  for (const site of SITES) {
    for (const rate of RATES) describe(`${site.name}, at ${rate} Hz`, () => tests(stageAt(site, rate)))
  }
}

function stageAt({ pose, Numbers }: Site, rate: number) {
  const toWorld = fromPose(pose)
  const toScene = invert(toWorld)

  return (meshes: TriangleMesh[], feet: Triple, settings: Partial<WalkerSettings> = {}) => {
    const { positions, indices } = transformMesh(toWorld, mergeMeshes(meshes))
    const world = createWorld({ positions: new Numbers(positions), indices })
    const walker = createWalker(world, { ...PLAYER, ...settings })
    const start = transformPoint(toWorld, fromTriple(feet))
    walker.teleport(start.x, start.y, start.z)
    const at = () => transformPoint(toScene, walker.position)

    /** Holds a velocity, jumping at first if asked, and returns every tick. */
    function hold(x: number, z: number, seconds: number, { jump = false, before, ...held }: Holding = {}) {
      const wanted = transformVector(toWorld, vec3(x, 0, z))
      return Array.from({ length: Math.ceil(seconds * rate) }, (_, tick) => {
        const from = at()
        before?.((tick + 1) / rate)
        walker.step({ ...held, x: wanted.x, z: wanted.z, jump: jump && tick === 0 }, 1 / rate)
        const to = at()
        const speed = Math.hypot(to.x - from.x, to.z - from.z) * rate
        const { grounded, stuck, crouching } = walker
        return {
          x: to.x,
          y: to.y,
          z: to.z,
          speed,
          rise: to.y - from.y,
          climb: (to.y - from.y) * rate,
          grounded,
          stuck,
          crouching,
        }
      })
    }

    function addSolid(mesh: TriangleMesh, object = 1) {
      const solid = world.addSolid({ ...mesh, object })
      solid.placeAt(toWorld)
      return (to: Pose) => solid.moveTo(compose(toWorld, fromPose(to)))
    }

    /** The furthest that it strays while holding this velocity. */
    function drift(x: number, z: number) {
      const from = at()
      return Math.max(...hold(x, z, 0.5).map((to) => Math.hypot(to.x - from.x, to.y - from.y, to.z - from.z)))
    }

    function jumpHeight(x = 0, z = 0) {
      const from = at().y
      return Math.max(...hold(x, z, 1, { jump: true }).map(({ y }) => y)) - from
    }

    return { world, walker, at, hold, addSolid, drift, jumpHeight }
  }
}

/** The parts along x and z of a speed at this angle from +x. */
export function heading(degrees: number, speed = 4): [number, number] {
  return [speed * Math.cos((degrees * Math.PI) / 180), speed * Math.sin((degrees * Math.PI) / 180)]
}

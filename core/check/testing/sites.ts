import type { Random } from '../../collision/testing/wander.ts'
import { fromPose, transformPoint } from '../../geometry/transform.ts'
import { fromTriple, toTriple, type Triple } from '../../geometry/vec3.ts'
import { emptyLevel, type Level } from '../../level/schema/level.ts'
import type { LevelObject } from '../../level/schema/object.ts'
import type { Role } from '../../level/schema/roles.ts'
import { runReplay } from '../../play/replay.ts'
import { bake, box } from '../../play/testing/levels.ts'
import { checkBaked, type CheckOptions } from '../check-baked.ts'
import type { Finding } from '../report.ts'

export type Span = [from: number, to: number]

let blocks = 0

/** A box between these coordinates. */
export function block(x: Span, y: Span, z: Span, role?: Role, id = `block-${++blocks}`): LevelObject {
  const spans = [x, y, z]
  const position = spans.map(([from, to]) => (from + to) / 2) as Triple
  return box(id, position, spans.map(([from, to]) => Math.abs(to - from)) as Triple, role)
}

/** Four walls just outside this floor: west, east, north (-Z) and south. */
export function wallsRound(x: Span, z: Span, y: Span = [-3, 5], thickness = 0.2): LevelObject[] {
  const across: Span = [x[0] - thickness, x[1] + thickness]
  return [
    block([x[0] - thickness, x[0]], y, z),
    block([x[1], x[1] + thickness], y, z),
    block(across, y, [z[0] - thickness, z[0]]),
    block(across, y, [z[1], z[1] + thickness]),
  ]
}

/** A floor at height 0 with a hole in it, which may reach its edge. */
export function floorRound(x: Span, z: Span, holeX: Span, holeZ: Span, depth = 0.3): LevelObject[] {
  const pieces: [Span, Span][] = [
    [[x[0], holeX[0]], z],
    [[holeX[1], x[1]], z],
    [holeX, [z[0], holeZ[0]]],
    [holeX, [holeZ[1], z[1]]],
  ]
  return pieces.flatMap(([px, pz]) =>
    px[1] - px[0] > 1e-9 && pz[1] - pz[0] > 1e-9 ? block(px, [-depth, 0], pz) : [],
  )
}

export const spawnAt = (x: number, y: number, z: number): LevelObject => ({
  id: 'start',
  position: [x, y, z],
  role: { type: 'spawn' },
})
export const goalAt = (x: number, y: number, z: number) =>
  box('exit', [x, y + 1, z], [0.8, 2, 0.8], { type: 'goal' })
export const thingAt = (id: string, x: number, y: number, z: number, role: Role) =>
  box(id, [x, y, z], [0.2, 0.2, 0.2], role)

export function levelOf(objects: LevelObject[], more: Partial<Level> = {}): Level {
  return { ...emptyLevel('Test'), player: { jumpHeight: 0 }, objects, ...more }
}

/** The level turned and shifted as a whole, and where a point of it goes. */
export function displaced(level: Level, random: Random) {
  const far = random() < 0.1 ? 5000 : 50
  const position: Triple = [random(-far, far), random(-20, 20), random(-far, far)]
  const site: LevelObject = { id: 'site', position, rotation: [0, random() < 0.15 ? 0 : random(0, 360), 0] }
  const objects = [site, ...level.objects.map((object) => ({ parent: 'site', ...object }))]
  return {
    level: { ...level, objects },
    move: (point: Triple) => toTriple(transformPoint(fromPose(site), fromTriple(point))),
  }
}

export async function check(level: Level, scripts: Record<string, string> = {}, options: CheckOptions = {}) {
  const baked = await bake(level, scripts)
  const { report, extras } = await checkBaked(baked, { accepted: level.accepted, ...options })
  return {
    ...report,
    extras,
    kinds: report.findings.map(({ kind }) => kind),
    told: report.steps.map(({ text }) => text),
    outcomeOf: async (replay: Finding['replay']) =>
      replay && (await runReplay(baked, JSON.parse(JSON.stringify(replay)))).outcome,
  }
}

export const gapAcross = (a: Triple, b: Triple) => Math.hypot(a[0] - b[0], a[2] - b[2])

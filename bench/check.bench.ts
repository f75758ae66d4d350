import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { Places } from '../core/check/places.ts'
import type { Coverage } from '../core/check/report.ts'
import { clutteredLevel } from '../core/check/testing/clutter.ts'
import { boundsOf } from '../core/geometry/bounds.ts'
import { fromTriple, vec3 } from '../core/geometry/vec3.ts'
import { emptyLevel, playerOf, type Level } from '../core/level/schema/level.ts'
import { checkProject } from '../main/check/check-project.ts'
import { writeLighthouse } from '../main/project/testing/lighthouse.ts'
import { FLOOD_CELL, floodFill, type Flood } from './check-flood.ts'
import { benchFolder, middleRuns, runCheck } from './support/command.ts'
import { recastLevels, sharedLevels } from './support/levels.ts'
import { writeLevel } from './support/soak.ts'
import { printTable } from './support/table.ts'

/** The `cli.js` of another build, such as the last release's, to compare with. */
const PEER = process.env.FOOTHOLD_PEER

interface Usage {
  wall: number
  cpu: number
}

async function measured<T>(work: () => T | Promise<T>): Promise<Usage & { result: T }> {
  const [start, before] = [performance.now(), process.cpuUsage()]
  const result = await work()
  const { user, system } = process.cpuUsage(before)
  return { result, wall: (performance.now() - start) / 1000, cpu: (user + system) / 1e6 }
}

/** The share of the flood's cells that have one of ours within a lattice square. */
function shareCovered({ cells }: Flood, { positions, origin, kinds, cell }: Coverage): number {
  const ours = new Places<true>(cell * 1.5)
  kinds.forEach((_, n) =>
    ours.add(vec3(...origin.map((value, axis) => value + positions[n * 3 + axis])), true),
  )
  return cells.filter(({ at }) => ours.near(fromTriple(at)).length > 0).length / cells.length
}

async function againstJolt(): Promise<void> {
  const dungeon = recastLevels().find(({ name }) => name === 'recast-dungeon')
  const source = sharedLevels().find(({ name }) => name === 'recast-dungeon')?.file
  if (!dungeon || !source) return
  const { createJoltCharacter } = await import('./peers/jolt.ts')
  const folder = benchFolder()
  process.env.FOOTHOLD_HOME = join(folder, 'home')
  copyFileSync(source, join(folder, 'dungeon.obj'))
  const levelWith = (jumpHeight: number): Level => ({
    ...emptyLevel('Dungeon'),
    player: { jumpHeight },
    objects: [
      { id: 'dungeon', shape: { type: 'mesh', source: 'dungeon.obj' } },
      { id: 'start', position: dungeon.spawn, role: { type: 'spawn' } },
    ],
  })

  const outOfWorld = boundsOf(dungeon.mesh.positions).min[1] - 5
  const jolt = await measured(() =>
    floodFill(createJoltCharacter(dungeon.mesh, playerOf(levelWith(0))), dungeon.spawn, outOfWorld, false),
  )
  const rows = [
    [
      'Flood fill on Jolt, no jump',
      jolt.wall,
      1,
      jolt.cpu,
      jolt.result.steps,
      jolt.result.cells.length * FLOOD_CELL ** 2,
      '',
    ],
  ]
  const files: Record<string, string> = {}
  for (const jumpHeight of [0, 0.9]) {
    const file = writeLevel(folder, `dungeon-${jumpHeight}`, { level: levelWith(jumpHeight), scripts: {} })
    files[`dungeon.obj, ${jumpHeight} m jump`] = file
    const [{ seconds, cpuSeconds, report }] = middleRuns([() => runCheck(file)])
    const { steps, area } = report.explored
    rows.push([
      `foothold check, ${jumpHeight ? `${jumpHeight} m` : 'no'} jump`,
      seconds,
      jolt.wall / seconds,
      cpuSeconds,
      steps,
      area,
      report.verdict,
    ])
  }
  printTable(['dungeon.obj', 'Seconds', 'Times as fast', 'CPU seconds', 'Steps', 'm²', 'Verdict'], rows)
  const { extras } = await checkProject(folder, { level: levelWith(0), scripts: {} })
  const share = (100 * shareCovered(jolt.result, extras.coverage)).toFixed(1)
  console.log(`Without a jump, the check covers ${share}% of Jolt's cells.\n`)
  if (PEER) againstPeer({ ...files, lighthouse: await writeLighthouse(benchFolder()) })
}

function againstPeer(files: Record<string, string>): void {
  const rows = Object.entries(files).map(([name, file]) => {
    const [ours, theirs] = middleRuns([() => runCheck(file), () => runCheck(file, PEER)])
    return [name, ours.seconds, theirs.seconds, ours.seconds / theirs.seconds]
  })
  printTable(['Level', 'Seconds', 'The other build', 'Ratio'], rows)
}

function byArea(): void {
  const folder = benchFolder()
  const rows = [1000, 10_000].map((area) => {
    const file = writeLevel(folder, `clutter-${area}`, { level: clutteredLevel(area), scripts: {} })
    const { report, seconds, cpuSeconds, megabytes } = runCheck(file)
    return [`${area} m²: ${report.verdict}`, report.explored.steps, seconds, cpuSeconds, megabytes]
  })
  printTable(['Clutter, with jumps', 'Steps', 'Seconds', 'CPU seconds', 'Peak MB'], rows)
}

await againstJolt()
byArea()

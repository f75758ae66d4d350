import type { Coverage } from '../core/check/report.ts'
import type { Triple } from '../core/geometry/vec3.ts'
import type { BakedLevel } from '../core/play/baked.ts'
import { createSimulation } from '../core/play/simulation.ts'
import { floorsMissed } from '../examples/testing/jolt.js'
import { checkProject } from '../main/check/check-project.ts'
import { modelOf, realLevels } from '../main/export/testing/projects.ts'
import { printTable } from './support/table.ts'

// Checks each real level, and puts Jolt's character wherever the checker stood. Jolt ignores back faces, and has
// only the colliders of level.glb. Usage: npx tsx bench/jolt.soak.ts [PATTERN]
const pattern = new RegExp(process.argv[2] ?? '')

/** The check's map also has places on steep ground that the player only slides past. */
async function standingPlaces(baked: BakedLevel, { origin, positions }: Coverage): Promise<Triple[]> {
  const { locomotion, walker } = await createSimulation(baked)
  const places: Triple[] = []
  for (let at = 0; at < positions.length; at += 3) {
    locomotion.place([
      origin[0] + positions[at],
      origin[1] + positions[at + 1],
      origin[2] + positions[at + 2],
    ])
    if (walker.grounded) places.push([walker.position.x, walker.position.y, walker.position.z])
  }
  return places
}

const rows: (string | number)[][] = []
for (const project of realLevels().filter(({ name }) => pattern.test(name))) {
  const made = await modelOf(project)
  const { coverage } = (await checkProject(project.folder, project.document, { project: made })).extras
  const places = await standingPlaces(made.baked, coverage)
  const missed = (await floorsMissed(made.glb, made.baked.logic.player, places)) as { touches: boolean }[]
  const holes = missed.filter(({ touches }) => !touches)
  if (holes.length > 0 || places.length === 0) process.exitCode = 1
  if (holes.length > 0) console.log(project.name, holes.slice(0, 10))
  rows.push([project.name, places.length, holes.length, missed.length - holes.length])
}
printTable(['Level', 'Places', 'No floor found', 'Found, but slides off'], rows)

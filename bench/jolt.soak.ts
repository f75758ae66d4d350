import { floorsMissed } from '../examples/testing/jolt.js'
import { checkProject } from '../main/check/check-project.ts'
import { modelOf, realLevels } from '../main/export/testing/projects.ts'

// Checks each real level, and stands Jolt's character, with back faces ignored, on every square of the check's map.
// Jolt has only the colliders of level.glb. Usage: npx tsx bench/jolt.soak.ts [PATTERN]
const pattern = new RegExp(process.argv[2] ?? '')

for (const project of realLevels().filter(({ name }) => pattern.test(name))) {
  const made = await modelOf(project)
  const { coverage } = (await checkProject(project.folder, project.document, { project: made })).extras
  const missed = await floorsMissed(made.glb, made.baked.logic.player, coverage)
  const places = coverage.kinds.length
  if (missed.length > 0 || places === 0) process.exitCode = 1
  console.log(`${project.name}: Jolt stands on ${places - missed.length} of ${places} places`)
  if (missed.length > 0) console.table(missed.slice(0, 10))
}

import { spawnSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

// Runs every NAME.bench.ts here, or those named, each in a process of its own.
const SUFFIX = '.bench.ts'
const folder = new URL('.', import.meta.url)
const known = readdirSync(folder)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length))
const asked = process.argv.slice(2)

for (const name of asked.length > 0 ? asked : known) {
  if (!known.includes(name)) {
    console.error(`There is no benchmark "${name}". Choose from: ${known.join(', ')}.`)
    process.exit(2)
  }
  console.log(`\n# ${name}\n`)
  const file = fileURLToPath(new URL(name + SUFFIX, folder))
  const { status } = spawnSync(process.execPath, ['--expose-gc', '--import', 'tsx', file], {
    stdio: 'inherit',
  })
  if (status !== 0) process.exitCode = 1
}

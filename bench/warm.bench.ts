import { clutteredLevel } from '../core/check/testing/clutter.ts'
import { thingAt } from '../core/check/testing/sites.ts'
import { seeded } from '../core/collision/testing/wander.ts'
import type { Level } from '../core/level/schema/level.ts'
import { watchLevel } from '../main/check/testing/watching.ts'
import { benchFolder } from './support/command.ts'
import { writeLevel } from './support/soak.ts'
import { printTable } from './support/table.ts'
import { median } from './support/timing.ts'

// `check --watch` in a cluttered level, from a change of the file to its report, against its first, cold report.
const EDITS = 7
const folder = benchFolder()
const areas = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [3600, 36_000]
const rows = []

for (const area of areas) {
  const random = seeded(area)
  const plain = clutteredLevel(area)
  const lever = thingAt('lever', 0.5 - Math.sqrt(area) / 2, 1.2, 2, { type: 'switch' })
  let level: Level = { ...plain, objects: [...plain.objects, lever] }
  const write = (): string => writeLevel(folder, 'yard', { level, scripts: {} })
  const { next, stop } = watchLevel(write(), { FOOTHOLD_HOME: folder })
  const started = performance.now()
  const cold = { report: await next(), seconds: (performance.now() - started) / 1000 }

  async function secondsAfter(edit: (number: number) => Level): Promise<number> {
    const times = []
    for (let number = 0; number < EDITS; number++) {
      level = edit(number)
      write()
      const start = performance.now()
      const { verdict } = await next()
      times.push((performance.now() - start) / 1000)
      if (verdict !== cold.report.verdict) console.log(`After an edit, the level is ${verdict}.`)
    }
    return median(times)
  }
  const moved = await secondsAfter(() => {
    const id = `thing-${6 * Math.floor(random(0, area / 36))}`
    const objects = level.objects.map(({ position: [x, y, z] = [0, 0, 0], ...object }) => ({
      ...object,
      position: [object.id === id ? x + 0.5 : x, y, z] as [number, number, number],
    }))
    return { ...level, objects }
  })
  const rewired = await secondsAfter((number) => ({
    ...level,
    wires: [{ from: 'lever', when: 'on', do: [{ type: 'say', text: `Click ${number}.` }] }],
  }))
  stop()
  rows.push([`${area} m²: ${cold.report.verdict}`, cold.seconds, moved, cold.seconds / moved, rewired])
}
printTable(['Level', 'Cold, seconds', 'A box moved', 'Times as soon', 'A wire changed'], rows)

import { readFileSync } from 'node:fs'
import { basename, dirname } from 'node:path'
import { CELL, type Coverage } from '../core/check/report.ts'
import { withHole } from '../core/check/testing/hole.ts'
import { gapAcross } from '../core/check/testing/sites.ts'
import type { Triple } from '../core/geometry/vec3.ts'
import { emptyLevel, type Level } from '../core/level/schema/level.ts'
import { runReplay } from '../core/play/replay.ts'
import { checkOnThreads, checkProject } from '../main/check/check-project.ts'
import { sharedPath } from '../main/files/testing/folders.ts'
import { importAsset } from '../main/import/import-asset.ts'

// Every real level beside the checkout: each leak must replay, the list must be short, and a hole that is cut
// in the floor must be found. Usage: npx tsx bench/check-levels.soak.ts [JUMP HEIGHT] [PATTERN]
const [jump = '0.9', pattern = ''] = process.argv.slice(2)
const HOLE = 0.7
/** The hole is near enough to the spawn to be met within this many steps. */
const HOLE_BUDGET = 3_000_000

type Entry = { path: string; kind: string; scale: number; spawn?: Triple }
const manifest = JSON.parse(readFileSync(sharedPath('data/manifest.json'), 'utf8')) as Entry[]

/** The middle of a fairly level patch of floor, 5 m or more from the spawn, with no fall near it. */
function openFloorIn({ positions, origin, kinds }: Coverage): Triple | undefined {
  const count = Math.min(kinds.length, 20_000)
  const cells = Array.from(
    { length: count },
    (_, n) => origin.map((value, axis) => value + positions[n * 3 + axis]) as Triple,
  )
  return cells.find((cell, n) => {
    if (n % 20 > 0 || gapAcross(cell, origin) < 5) return false
    const near = cells.flatMap((other, at) =>
      gapAcross(cell, other) < 3 && Math.abs(other[1] - cell[1]) < 2 ? at : [],
    )
    const level = near.filter(
      (at) => gapAcross(cell, cells[at]) < 1.05 && Math.abs(cells[at][1] - cell[1]) < 0.4,
    )
    return level.length >= 13 && near.every((at) => kinds[at] === CELL.reachable)
  })
}

for (const { path, kind, scale, spawn } of manifest) {
  if (kind !== 'level' || !new RegExp(pattern).test(path)) continue
  const file = sharedPath('data', path)
  const start = spawn ?? (await importAsset(file, {}, { root: dirname(file) })).spawn?.position
  const level: Level = {
    ...emptyLevel(path),
    // Quake's stairs are higher than ours.
    player: { jumpHeight: Number(jump), stepHeight: path.endsWith('.map') ? 0.58 : undefined },
    objects: [
      { id: 'mesh', shape: { type: 'mesh', source: basename(file) }, scale: [scale, scale, scale] },
      { id: 'start', position: start, role: { type: 'spawn' } },
    ],
  }
  const [began, before] = [performance.now(), process.cpuUsage()]
  const { report, extras, baked } = await checkProject(dirname(file), { level, scripts: {} })
  const cost = `${((performance.now() - began) / 1000).toFixed(1)} s, ${(process.cpuUsage(before).user / 1e6).toFixed(1)} s of CPU`

  const faults = report.findings.length < 100 ? [] : ['too many rows']
  for (const { kind, replay } of report.findings) {
    if (kind === 'leak' && (!replay || (await runReplay(baked, replay)).outcome !== 'fell'))
      faults.push('a leak does not replay')
  }
  const floor = openFloorIn(extras.coverage)
  const hole = floor && ([floor[0] + 0.21, floor[1], floor[2] + 0.17] as Triple)
  const cut = hole && (await checkOnThreads(withHole(baked, hole, HOLE), { budget: HOLE_BUDGET }))
  if (
    !hole ||
    !cut?.report.findings.some((one) => one.kind === 'leak' && gapAcross(one.position, hole) < 2.5)
  )
    faults.push('the hole was not found')

  const kinds = report.findings.map((finding) => finding.kind)
  const rows = [...new Set(kinds)].map((one) => `${kinds.filter((other) => other === one).length} ${one}`)
  const { area, steps } = report.explored
  console.log(
    `${path}: ${report.verdict} (${rows.join(', ')}), ${area} m², ${steps} steps, ${cost}, peak ${process.resourceUsage().maxRSS >> 10} MB`,
  )
  for (const fault of faults) console.log(`  WRONG: ${fault}`)
  if (faults.length > 0) process.exitCode = 1
}

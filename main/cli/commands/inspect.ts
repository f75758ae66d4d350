import { resolve } from 'node:path'
import type { Command } from 'commander'
import { sizeOf } from '../../../core/geometry/bounds.ts'
import type { AssetInfo, ImportOptions } from '../../../core/level/asset.ts'
import { job } from '../../jobs/kinds/preview.ts'
import { withImportOptions } from '../import-options.ts'
import { printJson, printLines, showPoint, withJobRunner, withProgress } from '../terminal.ts'

export function register(program: Command): void {
  withImportOptions(program.command('inspect'))
    .description('measure a mesh: as placed, in metres, Y up')
    .argument('<mesh>')
    .option('--json', 'print { triangles, bounds, warnings }')
    .action(async (mesh: string, { json, unit, up }: ImportOptions & { json?: boolean }) => {
      const task = { file: resolve(mesh), options: { unit, up } }
      const info = await withJobRunner((runner) =>
        withProgress({ json }, (onProgress) => runner.run(job, task, { onProgress })),
      )
      const { triangles, bounds, suggestion } = info
      const warnings = suggestion
        ? [...info.warnings, `${suggestion.reason} Try --unit ${suggestion.unit}.`]
        : info.warnings
      if (json) printJson({ triangles, bounds, warnings })
      else printLines(mesh, ...describe(info), ...warnings.map((warning) => `warning: ${warning}`))
    })
}

function describe({ triangles, bounds, parts, reading }: AssetInfo): string[] {
  const basis = (declared: boolean): string => (declared ? 'declared' : 'not declared')
  return [
    `  triangles  ${triangles.toLocaleString('en')} in ${parts.length} ${parts.length === 1 ? 'part' : 'parts'}`,
    `  size       ${sizeOf(bounds)
      .map((side) => Number(side.toFixed(3)))
      .join(' × ')} m`,
    `  bounds     ${showPoint(bounds.min)} to ${showPoint(bounds.max)}`,
    `  read as    ${reading.metresPerUnit} m a unit (${basis(reading.unitDeclared)}), ${reading.up.toUpperCase()} up (${basis(reading.upDeclared)})`,
  ]
}

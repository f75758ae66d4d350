import { realpath } from 'node:fs/promises'
import { join } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import type { Finding, Report, Verdict } from '../../core/check/report.ts'
import { InputError } from '../../core/level/input-error.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { lightingSchema } from '../../core/level/schema/level.ts'
import { Archive } from '../../core/package/archive.ts'
import { encodeCollision } from '../../core/package/collision-file.ts'
import { FILES } from '../../core/package/manifest.ts'
import { findDamage, tryWalkthrough } from '../../core/package/verify.ts'
import { jsonBytes, writePackage, type Description } from '../../core/package/write-package.ts'
import { simulationOf } from '../../core/play/version.ts'
import { checkProject } from '../check/check-project.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { bakeProject } from '../project/bake-project.ts'
import { kindOf } from '../project/project-files.ts'
import { compressModel } from './model/compress.ts'
import type { LightUnits } from './model/lights.ts'
import { writeModel } from './model/write-model.ts'
import { documentFiles, listSources, readSources, type Files } from './project-content.ts'
import { sharesOf, type Share } from './sizes.ts'
import { validateModel } from './validate-model.ts'
import { readPlayer, requireRoom, writeSite } from './write-site.ts'

export type ExportStage = 'check' | 'model' | 'validate' | 'pack' | 'replay' | 'write'

export interface ExportTask {
  folder: string
  document: LevelDocument
  /** A package, `level.glb` alone, or a site in a folder. */
  form: 'package' | 'glb' | 'web'
  to: string
  /** Writes it even if it fails, marked as not validated. */
  force?: boolean
  meshopt?: boolean
  /** Only for `level.glb` alone: the player and the runtime's games draw a package's lights as candela. */
  lights?: LightUnits
  /** Whether a package also holds the project, so that it can be opened in the editor. */
  project?: boolean
  /** The checker's, in steps. */
  budget?: number
  threads?: number
}

export interface ExportResult {
  written: boolean
  validated: boolean
  verdict: Verdict
  /** The stages that found fault. */
  failed: ExportStage[]
  findings: Finding[]
  /** What is wrong with the files that were made, as opposed to the level. */
  errors: string[]
  warnings: string[]
  /** Of all that was written. */
  bytes: number
  sizes: Share[]
}

export interface ExportWatcher {
  onStage?: (stage: ExportStage) => void
  onProgress?: (progress: { stage: string; fraction?: number }) => void
  signal?: AbortSignal
}

/** All is made and tested in memory, so an export that is refused, fails or is cancelled writes nothing. */
export async function exportLevel(task: ExportTask, watcher: ExportWatcher = {}): Promise<ExportResult> {
  const { folder, document, form, to, force = false, meshopt = false, project = true, budget, threads } = task
  const { onStage, onProgress, signal } = watcher
  async function begin(stage: ExportStage, title: string): Promise<void> {
    onStage?.(stage)
    onProgress?.({ stage: title })
    // The stages never yield, so this is where word of a cancel gets in.
    await breathe()
    await breathe()
    signal?.throwIfAborted()
  }

  await begin('check', 'Checking the level')
  const player = form === 'web' ? await readPlayer() : undefined
  if (player) await requireRoom(to, player)
  const made = await bakeProject(folder, document, onProgress)
  const sources = await listSources(folder, document)
  if (!player)
    await refuseToReplace(to, folder, [
      ...sources.project,
      ...sources.sounds,
      ...sources.pictures,
      ...Object.keys(document.scripts),
    ])
  const { report } = await checkProject(folder, document, { project: made, budget, threads, onProgress })
  const { verdict, findings } = report
  const result: ExportResult = {
    written: false,
    validated: false,
    verdict,
    failed: [],
    findings,
    errors: [],
    warnings: [],
    bytes: 0,
    sizes: [],
  }
  function stopsAt(stage: ExportStage, hasFault: boolean): boolean {
    if (hasFault) result.failed.push(stage)
    return hasFault && !force
  }
  if (stopsAt('check', verdict !== 'pass')) return result

  await begin('model', 'Building level.glb')
  const model = await writeModel(folder, document.level, made, {
    keepWebp: meshopt || form === 'web',
    lights: form === 'glb' ? task.lights : undefined,
  })
  await begin('validate', 'Validating level.glb')
  Object.assign(result, await validateModel(model.glb))
  if (stopsAt('validate', result.errors.length > 0)) return result

  await begin('pack', 'Packing')
  // The validator cannot see into compressed geometry, so that comes after it.
  const { glb, sizes } = meshopt ? await compressModel(model) : model
  const files: Files = new Map([
    [FILES.model, glb],
    [FILES.collision, encodeCollision(made.baked)],
    [FILES.logic, jsonBytes(made.baked.logic)],
    [FILES.report, jsonBytes(report)],
    ...(report.walkthrough ? [[FILES.walkthrough, jsonBytes(report.walkthrough)] as const] : []),
    ...(form === 'glb' ? [] : await readSources(folder, 'sounds', sources.sounds)),
    ...(form === 'glb' ? [] : await readSources(folder, 'pictures', sources.pictures)),
    ...(form === 'package' && project
      ? [...(await readSources(folder, 'project', sources.project)), ...documentFiles(document)]
      : []),
  ])
  const isValid = (): boolean => result.failed.length === 0
  const { name, player: settings } = made.baked.logic
  const lighting = lightingSchema.parse(document.level.lighting ?? {})
  const description = {
    simulation: simulationOf(made.baked.logic),
    name,
    id: document.level.gameId,
    player: settings,
    lighting,
    verdict,
    validated: isValid(),
    accepted: acceptedIn(report),
  }
  let zip = await writePackage(description, files)

  await begin('replay', 'Replaying the walkthrough')
  const faults = await faultsIn(new Archive(zip, to))
  result.errors.push(...faults)
  if (stopsAt('replay', faults.length > 0)) return result
  if (description.validated && !isValid())
    zip = await writePackage({ ...description, validated: false }, files)

  await begin('write', 'Writing')
  const content = form === 'glb' ? glb : zip
  await (player ? writeSite(to, player, zip) : writeAtomically(to, content))
  const playerBytes = [...(player?.values() ?? [])].reduce((sum, { length }) => sum + length, 0)
  const shares = sharesOf(
    form === 'glb' ? new Map([[FILES.model, glb]]) : new Map([...files, ...(player ?? [])]),
    sizes,
  )
  return {
    ...result,
    written: true,
    validated: isValid(),
    bytes: content.length + playerBytes,
    sizes: shares,
  }
}

async function faultsIn(archive: Archive): Promise<string[]> {
  const damage = await findDamage(archive)
  const problems =
    damage.length > 0
      ? damage
      : (await tryWalkthrough(archive, await archive.readAllBaked(), await archive.readWalkthrough()))
          .problems
  return problems.map(({ message }) => message)
}

function acceptedIn({ findings }: Report): Description['accepted'] {
  return findings.flatMap(({ kind, position, accepted: reason }) =>
    reason === undefined ? [] : { kind, position, reason },
  )
}

async function refuseToReplace(file: string, folder: string, sources: string[]): Promise<void> {
  const target = await realpath(file).catch(() => undefined)
  if (target === undefined) return
  const used = await Promise.all(sources.map((path) => realpath(join(folder, path)).catch(() => undefined)))
  if (used.includes(target) || kindOf(file) === 'level')
    throw new InputError(
      file,
      'a level is made from this file, so an export cannot take its place. Choose another name.',
    )
}

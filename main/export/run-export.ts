import { realpath } from 'node:fs/promises'
import { join } from 'node:path'
import { setImmediate as breathe } from 'node:timers/promises'
import type { Finding, Report, Verdict } from '../../core/check/report.ts'
import { InputError } from '../../core/level/input-error.ts'
import type { LevelDocument } from '../../core/level/patch.ts'
import { Archive } from '../../core/package/archive.ts'
import { FILES } from '../../core/package/manifest.ts'
import { findDamage, tryWalkthrough } from '../../core/package/verify.ts'
import { jsonBytes, writeInParts, writePackage, type Description } from '../../core/package/write-package.ts'
import { simulationOf } from '../../core/play/version.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { bakeProject, type BakedProject } from '../project/bake-project.ts'
import { kindOf } from '../project/project-files.ts'
import { compressModel } from './model/compress.ts'
import type { LightUnits } from './model/lights.ts'
import { writeModel, type Model } from './model/write-model.ts'
import { listSources, type Files, type Sources } from './project-content.ts'
import { sharesOf, type Share } from './sizes.ts'
import { validateModel } from './validate-model.ts'
import { readPlayer, requireRoom, writeSite } from './write-site.ts'

const NOTHING = new Uint8Array()

export type ExportStage = 'check' | 'model' | 'validate' | 'pack' | 'replay' | 'write'

export interface ExportChoices {
  /** A package, `level.glb` alone, or a site in a folder. A game's GLBs, one for each level, go in a folder too. */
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

export interface SubjectLevel {
  folder: string
  /** As it is to be baked. */
  document: LevelDocument
  /** What messages call its model. */
  title: string
  /** Where its model goes, if that is written alone. */
  glbFile: string
}

export interface BuiltLevel {
  made: BakedProject
  model: Model
  sources: Sources
}

/** All of a package that is not about its check. */
export interface Contents {
  files: Files
  /** The parts of the data in its models. */
  views: Share[]
  description: Pick<Description, 'name' | 'id' | 'player' | 'lighting' | 'levels'>
}

/** What differs between the export of a level and that of a game. */
export interface Subject {
  noun: 'level' | 'game'
  levels: SubjectLevel[]
  check(projects: BakedProject[]): Promise<Report>
  pack(levels: BuiltLevel[], holds: { media: boolean; project: boolean }): Promise<Contents>
}

/** All is made and tested in memory, so an export that is refused, fails or is cancelled writes nothing. */
export async function runExport(
  subject: Subject,
  { form, to, force = false, meshopt = false, project = true, lights }: ExportChoices,
  { onStage, onProgress, signal }: ExportWatcher,
): Promise<ExportResult> {
  async function begin(stage: ExportStage, title: string): Promise<void> {
    onStage?.(stage)
    await tell(title)
  }
  async function tell(title: string): Promise<void> {
    onProgress?.({ stage: title })
    // The stages never yield, so this is where word of a cancel gets in.
    await breathe()
    await breathe()
    signal?.throwIfAborted()
  }

  await begin('check', `Checking the ${subject.noun}`)
  const player = form === 'web' ? await readPlayer() : undefined
  if (player) await requireRoom(to, player)
  const levels: (SubjectLevel & Omit<BuiltLevel, 'model'>)[] = []
  for (const level of subject.levels) {
    const made = await bakeProject(level.folder, level.document, onProgress)
    levels.push({ ...level, made, sources: await listSources(level.folder, level.document) })
  }
  if (!player) await refuseToReplace(form === 'glb' ? levels.map(({ glbFile }) => glbFile) : [to], levels)
  const report = await subject.check(levels.map(({ made }) => made))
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
  const isValid = (): boolean => result.failed.length === 0
  if (stopsAt('check', verdict !== 'pass')) return result

  onStage?.('model')
  const built: (SubjectLevel & BuiltLevel)[] = []
  const options = { keepWebp: meshopt || form === 'web', lights: form === 'glb' ? lights : undefined }
  for (const level of levels) {
    await tell(`Building ${level.title}`)
    built.push({ ...level, model: await writeModel(level.folder, level.document.level, level.made, options) })
  }
  onStage?.('validate')
  for (const { title, model } of built) {
    await tell(`Validating ${title}`)
    const { errors, warnings } = await validateModel(model.glb, title)
    result.errors.push(...errors)
    result.warnings.push(...warnings)
  }
  if (stopsAt('validate', result.errors.length > 0)) return result

  await begin('pack', 'Packing')
  // The validator cannot see into compressed geometry, so that comes after it.
  if (meshopt) for (const level of built) level.model = await compressModel(level.model)
  const contents = await subject.pack(built, {
    media: form !== 'glb',
    project: form === 'package' && project,
  })
  const { files, views } = contents
  files.set(FILES.report, jsonBytes(report))
  if (report.walkthrough) files.set(FILES.walkthrough, jsonBytes(report.walkthrough))
  async function pack(): Promise<{ zip: Uint8Array; parts: Files }> {
    const description = {
      simulation: Math.max(...built.map(({ made }) => simulationOf(made.baked.logic))),
      ...contents.description,
      verdict,
      validated: isValid(),
      accepted: acceptedIn(report),
    }
    return player
      ? writeInParts(description, files)
      : { zip: await writePackage(description, files), parts: new Map() }
  }
  let { zip, parts } = await pack()

  await begin('replay', 'Replaying the walkthrough')
  const faults = await faultsIn(new Archive(zip, to, (part) => Promise.resolve(parts.get(part) ?? NOTHING)))
  result.errors.push(...faults)
  if (stopsAt('replay', faults.length > 0)) return result
  if (faults.length > 0) ({ zip, parts } = await pack())

  await begin('write', 'Writing')
  const done = { ...result, written: true, validated: isValid() }
  if (form === 'glb') {
    for (const { glbFile, model } of built) await writeAtomically(glbFile, model.glb)
    const glbs = built.map(({ model }) => model.glb)
    const sizes = sharesOf(
      glbs.map((glb) => [FILES.model, glb]),
      built.flatMap(({ model }) => model.sizes),
    )
    return { ...done, bytes: lengthOf(glbs), sizes }
  }
  await (player ? writeSite(to, new Map([...player, ...parts]), zip) : writeAtomically(to, zip))
  return {
    ...done,
    bytes: lengthOf([zip, ...parts.values(), ...(player?.values() ?? [])]),
    sizes: sharesOf([...files, ...(player ?? [])], views),
  }
}

function lengthOf(files: Uint8Array[]): number {
  return files.reduce((sum, { length }) => sum + length, 0)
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
  return findings.flatMap(({ kind, position, accepted: reason, level }) =>
    reason === undefined ? [] : { kind, position, reason, level },
  )
}

async function refuseToReplace(
  files: string[],
  levels: (SubjectLevel & { sources: Sources })[],
): Promise<void> {
  const real = (path: string): Promise<string | undefined> => realpath(path).catch(() => undefined)
  const used = await Promise.all(
    levels.flatMap(({ folder, document, sources }) =>
      [...Object.values(sources).flat(), ...Object.keys(document.scripts)].map((path) =>
        real(join(folder, path)),
      ),
    ),
  )
  for (const file of files) {
    const [target, kind] = [await real(file), kindOf(file)]
    if (target === undefined || !(used.includes(target) || kind === 'level' || kind === 'game')) continue
    const reason = `a ${kind === 'game' ? kind : 'level'} is made from this file, so an export cannot take its place. Choose another name.`
    throw new InputError(file, reason)
  }
}

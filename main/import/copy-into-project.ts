import { lstat, realpath, rm, rmdir, writeFile } from 'node:fs/promises'
import { basename, dirname, extname, join, resolve, sep } from 'node:path'
import pLimit from 'p-limit'
import { InputError } from '../../core/level/input-error.ts'
import { isInside, toProjectPath } from '../files/containment.ts'
import { errorCode, fileError } from '../files/file-error.ts'
import { makeFolder } from '../files/make-folder.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { cachedImport } from './cache/cached-import.ts'
import { writeReceipt, type Receipt } from './cache/receipt.ts'
import { companionsOf } from './companions-of.ts'
import { extensionOf } from './formats.ts'
import { confirm, readFingerprinted } from './sources/fingerprint.ts'
import { climbOf, planCopies, strayLookups, type CopyPlan } from './sources/plan-copies.ts'

const ASSETS = 'assets'
const FOLDERS_TRIED = 1000

interface Copy {
  from: string
  to: string
  hash: string
  isNew: boolean
}

const inTurn = pLimit(1)

/**
 * Copies a mesh and all that it needs under `assets/`, and returns its path in the project. Where a name is
 * taken by other content, it goes into a folder of its own. Only the asset at the project path `replace`, and
 * its companions, are ever overwritten; if the new file cannot take its place, the path returned differs.
 */
export async function copyIntoProject(
  file: string,
  projectFolder: string,
  { replace }: { replace?: string } = {},
): Promise<string> {
  const [source, root] = [resolve(file), resolve(projectFolder)]
  const [realSource, realRoot] = await Promise.all([realPathOf(source), realPathOf(root)])
  if (isInside(realRoot, realSource)) {
    const path = toProjectPath(realRoot, realSource)
    await cachedImport({ file: join(root, path), options: {}, root })
    return path
  }
  const { receipt } = await cachedImport({ file: source, options: {} })
  // One at a time, so that the pieces of a kit see each other's copies.
  const copied = inTurn(() => findPlace(source, receipt, root, replace && resolve(root, replace)))
  return toProjectPath(root, await copied)
}

async function findPlace(file: string, receipt: Receipt, root: string, replaced?: string): Promise<string> {
  if (replaced) await checkInside(root, replaced)
  const replaceable = new Set(replaced ? [replaced, ...(await companionsOf(replaced, root))] : [])
  const targets = foldersFor(file, climbOf(receipt.lookups)).map((folder) =>
    join(root, ASSETS, folder, basename(file)),
  )
  if (replaced) {
    const stem = replaced.slice(0, replaced.length - extname(replaced).length)
    targets.unshift(extensionOf(replaced) === extensionOf(file) ? replaced : stem + extname(file))
  }

  for (const [attempt, target] of targets.entries()) {
    const inPlace = replaced !== undefined && attempt === 0
    const plan = planCopies(file, receipt.lookups, target)
    const copies = await copiesFor(plan, receipt, inPlace ? replaceable : new Set())
    if (!copies) continue
    await write(copies, root)
    const strays = await strayLookups(plan, root)
    // Among other assets, a name can lead to a file that is not this mesh's.
    if (!inPlace && dirname(target) === join(root, ASSETS) && strays.length > 0) {
      await undo(copies, root)
      continue
    }
    if (strays.length === 0 && basename(target) === basename(file)) {
      const files = receipt.files.map(({ path, hash }) => ({
        path: plan.targets.get(path) ?? path,
        hash,
        stamp: '',
      }))
      // This saves converting the copy.
      await writeReceipt(
        { file: target, options: {}, root },
        { key: receipt.key, files, lookups: plan.lookups },
      )
    }
    return target
  }
  throw new InputError(file, `could not be copied: there is no free name for it in ${join(root, ASSETS)}.`)
}

/** `assets/` itself, then folders named as the source's are, deep enough that no "../" leads out of them. */
function foldersFor(file: string, climb: number): string[] {
  const names = dirname(file)
    .split(sep)
    .slice(1)
    .slice(-1 - climb)
  const [outer = 'imported', ...inner] = names.map((name) => name.replace(/^\.+/, '')).filter(Boolean)
  const numbered = Array.from({ length: FOLDERS_TRIED }, (_, at) =>
    join(at > 0 ? `${outer}-${at + 1}` : outer, ...inner),
  )
  return ['', ...numbered]
}

/** What must be written, or nothing if another file is in the way. */
async function copiesFor(
  plan: CopyPlan,
  receipt: Receipt,
  replaceable: Set<string>,
): Promise<Copy[] | undefined> {
  const copies: Copy[] = []
  for (const [from, to] of plan.targets) {
    const hash = receipt.files.find(({ path }) => path === from)?.hash
    // A texture that could not be read is left behind, and two files of one name cannot both be placed.
    if (!hash || copies.some((copy) => copy.to === to)) continue
    const isNew = await lstat(to).then(
      () => false,
      (error: unknown) => errorCode(error) !== 'ENOTDIR',
    )
    if (!isNew && (await confirm({ path: to, hash, stamp: '' }))) continue
    if (!isNew && !replaceable.has(to)) return undefined
    copies.push({ from, to, hash, isNew })
  }
  return copies
}

async function write(copies: Copy[], root: string): Promise<void> {
  // All is read first, so that what is written is what was just seen to import.
  const contents: Buffer[] = []
  for (const { from, to, hash } of copies) {
    await checkInside(root, to)
    const { bytes, fingerprint } = await readFingerprinted(from, Infinity)
    if (fingerprint.hash !== hash) throw new InputError(from, 'changed while it was being copied. Try again.')
    contents.push(bytes)
  }
  const claimed: Copy[] = []
  for (const [at, copy] of copies.entries()) {
    try {
      if (copy.isNew) {
        await makeFolder(dirname(copy.to))
        // This fails if another process has taken the name meanwhile.
        await writeFile(copy.to, '', { flag: 'wx' })
        claimed.push(copy)
      }
      await writeAtomically(copy.to, contents[at])
    } catch (error) {
      await undo(claimed, root)
      throw fileError(copy.to, 'written', error)
    }
  }
}

async function undo(copies: Copy[], root: string): Promise<void> {
  for (const { to } of copies) {
    await rm(to, { force: true })
    // A folder that still holds something refuses to go.
    for (let folder = dirname(to); folder !== root; folder = dirname(folder))
      await rmdir(folder).catch(() => undefined)
  }
}

async function checkInside(root: string, path: string): Promise<void> {
  if (isInside(await realPathOf(root), await realPathOf(path))) return
  throw new InputError(path, 'could not be written: it is outside the project.')
}

/** With links followed, as far as the path exists. */
async function realPathOf(path: string): Promise<string> {
  const parent = dirname(path)
  return realpath(path).catch(async () =>
    parent === path ? path : join(await realPathOf(parent), basename(path)),
  )
}

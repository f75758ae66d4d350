import { join } from 'node:path'
import { InputError } from '../../../core/level/input-error.ts'
import { toProjectPath } from '../../files/containment.ts'
import { checkCount, LIMITS } from '../limits.ts'
import type { Surroundings } from '../sources/source.ts'
import { openArchive } from '../unpack-archive.ts'
import { withUniqueNames, type Part } from './find-parts.ts'
import { readModel, stemOf, type Model } from './read-model.ts'

/** A zip of one mesh is that mesh. A zip of several has a part for each, and a bad one is only a warning. */
export async function readArchive(zip: string, around: Surroundings): Promise<Model> {
  const { folder, meshes, fingerprint } = await openArchive(zip)
  around.trail.files.push(fingerprint)
  const models = new Map<string, Model>()
  const faults: InputError[] = []
  for (const [index, mesh] of meshes.entries()) {
    const progress = (share: number): void => around.progress((index + share) / meshes.length)
    try {
      models.set(mesh, await readModel(mesh, { ...around, unpacked: folder, progress }))
    } catch (error) {
      if (!(error instanceof InputError)) throw error
      const name = toProjectPath(folder, error.file)
      faults.push(new InputError(join(zip, name), error.reason, error.place))
      around.trail.warnings.add(`"${name}" was left out: it ${error.reason}`)
    }
  }
  const [first] = models.values()
  if (!first) throw faults[0]
  if (meshes.length === 1) return first
  const parts = [...models].map(([mesh, model]) => joinParts(stemOf(mesh), model.parts))
  const surfaces = parts.flatMap(({ visible }) => visible.flatMap((placement) => placement.surfaces))
  checkCount(
    zip,
    surfaces.reduce((sum, { indices }) => sum + indices.length / 3, 0),
    LIMITS.triangles,
    'triangles',
  )
  return { reading: first.reading, parts: withUniqueNames(parts) }
}

function joinParts(name: string, parts: Part[]): Part {
  const hasOwn = parts.some(({ colliders }) => colliders.length > 0)
  const solidsOf = ({ colliders, visible }: Part): Part['colliders'] =>
    colliders.length > 0 ? colliders : visible.filter(({ solid }) => solid)
  return {
    name,
    origin: [0, 0, 0],
    visible: parts.flatMap(({ visible }) => visible),
    colliders: hasOwn ? parts.flatMap(solidsOf) : [],
  }
}

import { extname } from 'node:path'
import { IDENTITY } from '../../../core/geometry/transform.ts'
import { InputError } from '../../../core/level/input-error.ts'
import { MEGABYTE } from '../limits.ts'
import type { SceneNode, Surface } from '../scene.ts'
import type { Source } from '../sources/source.ts'
import { readGltf } from './gltf/gltf.ts'
import { loadAssimp, type Assimp } from './load-assimp.ts'

const MADE_UP_MATERIAL = /^(DefaultMaterial|%%%DEFAULT)$/
/** WebAssembly never gives memory back, so assimp is dropped after a file of this size. */
const LARGE_BYTES = 8 * MEGABYTE

let loading: Promise<Assimp> | undefined

/** A file's nodes, in its own unit and axes. Assimp is given these bytes alone, and can open nothing. */
export async function readWithAssimp(source: Source, bytes = source.bytes): Promise<SceneNode[]> {
  const glb = toGlb(await (loading ??= loadAssimp()), `mesh${extname(source.file).toLowerCase()}`, bytes)
  // A failure can leave its memory in any state.
  if (!glb || bytes.length > LARGE_BYTES) loading = undefined
  if (!glb) {
    const reason =
      'could not be read: it is damaged, has no triangles, or is too large. Export it again, as glTF if you can.'
    throw new InputError(source.file, reason)
  }
  source.progress(0.5)
  const { nodes } = await readGltf(source, glb)
  nodes.forEach(mend)
  // The root is assimp's own, and holds its idea of the unit and axes.
  return nodes.map((root) => ({ ...root, name: '', transform: IDENTITY }))
}

function toGlb(assimp: Assimp, name: string, bytes: Buffer): Buffer | undefined {
  try {
    const files = new assimp.FileList()
    files.AddFile(name, bytes)
    const result = assimp.ConvertFileList(files, 'glb2')
    if (!result.IsSuccess()) return undefined
    const file = result.GetFile(0)
    const glb = Buffer.from(file.GetContent())
    for (const held of [file, result, files]) held.delete()
    return glb
  } catch {
    return undefined
  }
}

function mend(node: SceneNode): void {
  // For a file with no mesh, assimp makes one up out of the nodes.
  if (node.surfaces[0]?.material?.name === 'SkeletonMaterial') node.surfaces = []
  node.surfaces.forEach(mendMaterial)
  node.children.forEach(mend)
}

function mendMaterial(surface: Surface): void {
  const { material } = surface
  if (!material) return
  const { base, emissive } = material.textures
  if (MADE_UP_MATERIAL.test(material.name) && !base) surface.material = undefined
  // In these formats a texture takes the place of the colour, where glTF would multiply the two.
  if (base) material.colour = [1, 1, 1]
  if (emissive) material.emissive = [1, 1, 1]
  // Exporters disagree on which way transparency runs, and nobody means a mesh to be wholly invisible.
  if (material.opacity === 0) Object.assign(material, { opacity: 1, alpha: 'OPAQUE' })
}

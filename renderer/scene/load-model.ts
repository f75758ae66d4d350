import { Mesh, MeshStandardMaterial, Texture, type BufferGeometry, type Material, type Object3D } from 'three'
import { GLTFLoader, type GLTF } from 'three/addons/loaders/GLTFLoader.js'
import { PLAIN_COLOUR } from '../../core/level/materials/presets.ts'
import { createPaint, type Projection } from './paint.ts'

/** With no surroundings to mirror, a true metal would be black. */
const MOST_METALLIC = 0.3
/** How an export names the material that a level gives an object. */
const EXPORTED_PAINT = /^Paint [0-9a-f]{6}$/i

export type DrawnMesh = Mesh<BufferGeometry, Material>

export function meshesOf(root: Object3D): DrawnMesh[] {
  const meshes: DrawnMesh[] = []
  root.traverse((node) => {
    if (node instanceof Mesh) meshes.push(node as DrawnMesh)
  })
  return meshes
}

/** Loads one of our own GLB files from an address or from its bytes. Only a compressed package needs a decoder. */
export async function loadModel(from: string | ArrayBuffer, loader = new GLTFLoader()): Promise<GLTF> {
  const model = await (typeof from === 'string' ? loader.loadAsync(from) : loader.parseAsync(from, ''))
  const adapted = new Map<Material, Material>()
  for (const mesh of model.scenes.flatMap(meshesOf)) {
    const isPaint = EXPORTED_PAINT.test(mesh.material.name)
    const material = adapted.get(mesh.material) ?? adapt(mesh.material)
    adapted.set(mesh.material, material)
    mesh.material = material
    // A paint finds its own tangents, in the player as in the editor. Those in the file are for other engines.
    if (isPaint) mesh.geometry.deleteAttribute('tangent')
  }
  for (const scene of model.scenes) scene.updateMatrixWorld(true)
  return model
}

function adapt(material: Material): Material {
  if (!(material instanceof MeshStandardMaterial)) return material
  material.metalness = Math.min(material.metalness, MOST_METALLIC)
  const { name, color, emissive, vertexColors, map, normalMap, roughnessMap, roughness, metalness } = material
  for (const texture of [map, normalMap, roughnessMap]) if (texture) texture.anisotropy = 4
  const { grid = false, projection } = material.userData as { grid?: boolean; projection?: Projection }
  if (EXPORTED_PAINT.test(name))
    return createPaint({
      color,
      emissive,
      map,
      normalMap,
      roughnessMap,
      roughness,
      metalness,
      grid,
      projection,
    })
  if (!grid) return material
  const isWhite = color.getHex() === 0xffffff && !vertexColors
  return createPaint({ color: isWhite ? PLAIN_COLOUR : color, emissive, vertexColors, grid })
}

/** What is in a `kept` material can still be drawn afterwards. */
export function disposeModel(root: Object3D, kept: Material[] = []): void {
  const keptImages = new Set(kept.flatMap(texturesOf).map(({ image }) => image))
  for (const { geometry, material } of meshesOf(root)) {
    geometry.dispose()
    material.dispose()
    for (const texture of texturesOf(material)) {
      texture.dispose()
      if (texture.image instanceof ImageBitmap && !keptImages.has(texture.image)) texture.image.close()
    }
  }
}

function texturesOf(material: Material): Texture[] {
  return Object.values(material).filter((value): value is Texture => value instanceof Texture)
}

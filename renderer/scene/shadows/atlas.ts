import {
  Box2,
  DepthTexture,
  DoubleSide,
  DynamicDrawUsage,
  FrontSide,
  InstancedMesh,
  LessEqualCompare,
  LinearFilter,
  Mesh,
  MeshBasicMaterial,
  RedFormat,
  Scene,
  Texture,
  WebGLRenderTarget,
  type BufferGeometry,
  type Material,
  type WebGLRenderer,
} from 'three'
import type { Caster, Casters } from './casters.ts'
import type { ShadowMap } from './shadow-map.ts'

/** Which faces of a caster stop a light. */
export type Faces = 'both' | 'front' | 'none'

/** Many shadow maps in one texture. three.js gives each light its own, and a shader has only sixteen for everything. */
export class Atlas {
  readonly depth: DepthTexture
  readonly size: number
  readonly columns: number
  readonly rows: number
  readonly #renderer: WebGLRenderer
  readonly #target: WebGLRenderTarget
  readonly #scene = new Scene()
  readonly #solid = new MeshBasicMaterial({ colorWrite: false, side: DoubleSide })
  readonly #front = new MeshBasicMaterial({ colorWrite: false, side: FrontSide })
  readonly #cutOuts = new WeakMap<Material, Material>()
  readonly #meshes = new WeakMap<BufferGeometry, Map<Material, InstancedMesh>>()

  constructor(renderer: WebGLRenderer, size: number, columns: number, rows: number) {
    this.#renderer = renderer
    this.size = Math.min(size, Math.floor(renderer.capabilities.maxTextureSize / Math.max(columns, rows)))
    this.columns = columns
    this.rows = rows
    const [width, height] = [this.size * columns, this.size * rows]
    this.depth = Object.assign(new DepthTexture(width, height), {
      compareFunction: LessEqualCompare,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    })
    this.#target = new WebGLRenderTarget(width, height, { format: RedFormat, depthTexture: this.depth })
    this.#target.scissorTest = true
    renderer.initRenderTarget(this.#target)
  }

  /** Draws what is stale in the map at this place. */
  refresh(place: number, map: ShadowMap, casters: Casters, facesOf: (caster: Caster) => Faces): void {
    const { size, columns } = this
    const [left, bottom] = [(place % columns) * size, Math.floor(place / columns) * size]
    for (const { min, max } of map.stale.splice(0)) {
      const from = min
        .addScalar(1)
        .multiplyScalar(size / 2)
        .subScalar(1)
        .floor()
        .clampScalar(0, size)
      const to = max
        .addScalar(1)
        .multiplyScalar(size / 2)
        .addScalar(1)
        .ceil()
        .clampScalar(0, size)
      this.#target.viewport.set(left, bottom, size, size)
      this.#target.scissor.set(left + from.x, bottom + from.y, to.x - from.x, to.y - from.y)
      const frustum = map.frustumOf(
        new Box2().setFromPoints([from, to].map((at) => at.multiplyScalar(2 / size).subScalar(1))),
      )
      this.#renderer.setRenderTarget(this.#target)
      this.#renderer.clearDepth()
      this.#stage(
        casters.within((box) => frustum.intersectsBox(box)),
        facesOf,
      )
      if (this.#scene.children.length > 0) this.#renderer.render(this.#scene, map.camera)
      this.#scene.clear()
    }
  }

  dispose(): void {
    this.#target.dispose()
  }

  #stage(casters: Caster[], facesOf: (caster: Caster) => Faces): void {
    for (const caster of casters) {
      const { geometry, matrix } = caster
      const faces = facesOf(caster)
      if (faces === 'front')
        this.#scene.add(
          Object.assign(new Mesh(geometry, this.#front), {
            matrix,
            matrixAutoUpdate: false,
            matrixWorldNeedsUpdate: true,
          }),
        )
      if (faces !== 'both') continue
      const mesh = this.#meshWithRoom(geometry, this.#depthMaterialOf(caster.material))
      mesh.setMatrixAt(mesh.count++, matrix)
    }
    for (const mesh of this.#scene.children) {
      if (!(mesh instanceof InstancedMesh)) continue
      mesh.instanceMatrix.addUpdateRange(0, mesh.count * 16)
      mesh.instanceMatrix.needsUpdate = true
    }
  }

  /** One that is on the stage, and has room for one more. */
  #meshWithRoom(geometry: BufferGeometry, material: Material): InstancedMesh {
    const meshes = this.#meshes.get(geometry) ?? this.#track(geometry)
    const old = meshes.get(material)
    if (old && !old.parent) this.#scene.add(Object.assign(old, { count: 0 }))
    if (old && old.count < old.instanceMatrix.count) return old
    const mesh = new InstancedMesh(geometry, material, 4 * (old?.count ?? 1))
    mesh.count = old?.count ?? 0
    mesh.frustumCulled = false
    mesh.instanceMatrix.setUsage(DynamicDrawUsage).array.set(old?.instanceMatrix.array ?? [])
    old?.removeFromParent().dispose()
    meshes.set(material, mesh)
    this.#scene.add(mesh)
    return mesh
  }

  #track(geometry: BufferGeometry): Map<Material, InstancedMesh> {
    const meshes = new Map<Material, InstancedMesh>()
    this.#meshes.set(geometry, meshes)
    geometry.addEventListener('dispose', () => {
      for (const mesh of meshes.values()) mesh.dispose()
      meshes.clear()
    })
    return meshes
  }

  #depthMaterialOf(material: Material): Material {
    const hasHoles = material.alphaTest > 0 || material.transparent
    if (!hasHoles || !('map' in material) || !(material.map instanceof Texture)) return this.#solid
    const known = this.#cutOuts.get(material)
    if (known) return known
    const cutOut = Object.assign(this.#solid.clone(), {
      map: material.map,
      alphaTest: material.alphaTest || 0.5,
    })
    material.addEventListener('dispose', () => cutOut.dispose())
    this.#cutOuts.set(material, cutOut)
    return cutOut
  }
}

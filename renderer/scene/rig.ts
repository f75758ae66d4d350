import {
  Matrix4,
  PropertyBinding,
  Quaternion,
  type AnimationClip,
  type Interpolant,
  type KeyframeTrack,
  type Object3D,
} from 'three'
import type { Piece } from './batches.ts'
import { deform, deformableCopy, deforms } from './deform.ts'
import { meshesOf, type DrawnMesh } from './load-model.ts'

/** A clip at one time, in seconds. It is laid over the layers before it, wholly at a weight of 1. */
export interface Layer {
  clip: string
  time: number
  weight: number
}

/** A position, rotation, scale or list of morph weights that some clip changes. */
interface Property {
  rest: number[]
  now: number[]
  isRotation: boolean
  write: () => void
}

interface Clip {
  seconds: number
  tracks: { property: Property; interpolant: Interpolant }[]
}

/**
 * A tree of nodes and the clips that move it. It is never drawn: puppets pose it in turn, and copy from it.
 * three.js's mixer keeps its own time and averages its clips, where a game's go by ticks and overrule each other.
 */
export class Rig {
  readonly root: Object3D
  readonly clips = new Map<string, Clip>()
  readonly #properties = new Map<string, Property>()

  constructor(root: Object3D, clips: AnimationClip[]) {
    this.root = root
    for (const { name, userData, duration, tracks } of clips)
      this.clips.set(typeof userData.clip === 'string' ? userData.clip : name, {
        seconds: duration,
        tracks: tracks.map((track) => ({
          property: this.#propertyOf(track),
          interpolant: (
            track as KeyframeTrack & { createInterpolant: () => Interpolant }
          ).createInterpolant(),
        })),
      })
  }

  /** Of the whole model, or of one part. */
  meshesOf(part: string | undefined): DrawnMesh[] {
    // A mesh of several materials is loaded as a group of meshes.
    return meshesOf(this.root).filter(
      (mesh) => part === undefined || (mesh.userData.part ?? mesh.parent?.userData.part) === part,
    )
  }

  pose(layers: Layer[]): void {
    for (const { rest, now } of this.#properties.values()) rest.forEach((value, at) => (now[at] = value))
    for (const { clip, time, weight } of layers)
      for (const { property, interpolant } of this.clips.get(clip)?.tracks ?? []) {
        const { now, isRotation } = property
        const values = interpolant.evaluate(time) as unknown as number[]
        if (isRotation) Quaternion.slerpFlat(now, 0, now, 0, values, 0, weight)
        else now.forEach((value, at) => (now[at] = value + weight * (values[at] - value)))
      }
    for (const { write } of this.#properties.values()) write()
    this.root.updateMatrixWorld(true)
  }

  #propertyOf({ name }: KeyframeTrack): Property {
    const known = this.#properties.get(name)
    if (known) return known
    const { nodeName, propertyName } = PropertyBinding.parseTrackName(name)
    const node = PropertyBinding.findNode(this.root, nodeName) as DrawnMesh
    const pose =
      propertyName === 'morphTargetInfluences'
        ? undefined
        : node[propertyName as 'position' | 'quaternion' | 'scale']
    const rest: number[] = pose?.toArray() ?? [...(node.morphTargetInfluences ?? [])]
    const now = [...rest]
    const write = (): void => void (pose ? pose.fromArray(now) : (node.morphTargetInfluences = now))
    const property = { rest, now, write, isRotation: pose instanceof Quaternion }
    this.#properties.set(name, property)
    return property
  }
}

/** One object's copy of the meshes that a rig moves. Its pieces change in place. */
export class Puppet {
  readonly pieces: Piece[]
  readonly #rig: Rig
  readonly #meshes: DrawnMesh[]
  readonly #offset: Matrix4
  #posed: string | undefined

  /** `offset` takes the rig's space to the object's. `look` is what its pieces are to have in place of their own. */
  constructor(rig: Rig, part: string | undefined, offset: Matrix4, look: Partial<Piece> = {}) {
    this.#rig = rig
    this.#meshes = rig.meshesOf(part)
    this.#offset = offset
    this.pieces = this.#meshes.map((mesh) => ({
      geometry: deforms(mesh) ? deformableCopy(mesh) : mesh.geometry,
      material: mesh.material,
      matrix: new Matrix4(),
      layer: 0,
      ...look,
    }))
    this.pose([])
  }

  /** Nothing for a clip that it lacks. */
  secondsOf(clip: string | undefined): number | undefined {
    return this.#rig.clips.get(clip ?? '')?.seconds
  }

  /** Gives whether it has changed. */
  pose(layers: Layer[]): boolean {
    const key = JSON.stringify(layers)
    if (key === this.#posed) return false
    this.#posed = key
    this.#rig.pose(layers)
    this.#meshes.forEach((mesh, at) => {
      const { matrix, geometry } = this.pieces[at]
      matrix.multiplyMatrices(this.#offset, mesh.matrixWorld)
      if (geometry !== mesh.geometry) deform(mesh, geometry)
    })
    return true
  }

  dispose(): void {
    for (const { geometry } of this.pieces) if (geometry.userData.deforms) geometry.dispose()
  }
}

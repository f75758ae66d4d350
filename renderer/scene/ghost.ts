import {
  BoxGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Matrix4,
} from 'three'
import { COLOURS } from './colours.ts'

export interface GhostPose {
  /** Of a cube of one metre, centred on the origin. */
  matrix: Matrix4
  fits: boolean
}

/** A see-through box where a crate would land. One that is refused is only an outline, so colour is not the only cue. */
export class Ghost extends Group {
  readonly #faces = new Mesh(
    new BoxGeometry(),
    new MeshBasicMaterial({ color: COLOURS.selection, transparent: true, opacity: 0.3, depthWrite: false }),
  )
  // Drawn over all else, since a place that is refused is often inside something.
  readonly #edges = new LineSegments(
    new EdgesGeometry(this.#faces.geometry),
    new LineBasicMaterial({ transparent: true, depthTest: false, toneMapped: false }),
  )

  constructor() {
    super()
    this.add(this.#faces, this.#edges)
    this.matrixAutoUpdate = this.visible = false
  }

  pose(pose: GhostPose | undefined): void {
    this.visible = pose !== undefined
    if (!pose) return
    this.matrix.copy(pose.matrix)
    this.matrixWorldNeedsUpdate = true
    this.#faces.visible = pose.fits
    this.#edges.material.color.set(pose.fits ? COLOURS.selection : COLOURS.hazard)
  }
}

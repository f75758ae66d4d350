import type { FacedMesh } from './faces.ts'

/** Points with different tags stay apart even where they coincide. */
export type Corner = [x: number, y: number, z: number, tag?: number]

/** Makes a mesh a polygon at a time. Equal points become one vertex, so that the result can be closed. */
export class FacedBuilder {
  readonly #numbers = new Map<string, number>()
  readonly #positions: number[] = []
  readonly #indices: number[] = []
  readonly #faces: string[] = []

  /** A fan from the first corner, anticlockwise from outside. Corners may repeat. */
  add(face: string, corners: Corner[]): void {
    const [first, ...rest] = new Set(corners.map((corner) => this.#numberOf(corner)))
    for (let at = 1; at < rest.length; at++) {
      this.#indices.push(first, rest[at - 1], rest[at])
      this.#faces.push(face)
    }
  }

  get mesh(): FacedMesh {
    return {
      positions: Float64Array.from(this.#positions),
      indices: Uint32Array.from(this.#indices),
      faces: this.#faces,
    }
  }

  #numberOf(corner: Corner): number {
    const key = String(corner)
    const number = this.#numbers.get(key) ?? this.#positions.push(corner[0], corner[1], corner[2]) / 3 - 1
    this.#numbers.set(key, number)
    return number
  }
}

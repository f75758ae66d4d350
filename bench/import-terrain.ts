import { appendFileSync, writeFileSync } from 'node:fs'
import type { Triple } from '../core/geometry/vec3.ts'

const SPACING = 0.5

/** Writes rolling ground of about this many triangles, as a binary STL or as an OBJ with UVs and normals. */
export function writeTerrain(file: string, triangles: number): string {
  const side = Math.round(Math.sqrt(triangles / 2))
  if (file.endsWith('.stl')) writeStl(file, side)
  else writeObj(file, side)
  return file
}

function pointAt(column: number, row: number): Triple {
  const [x, z] = [column * SPACING, row * SPACING]
  return [x, 2 * Math.sin(x / 7) * Math.cos(z / 9) + 0.1 * Math.sin(x * 1.7 + z), z]
}

/** The corners of a row's triangles, each as its column and row. */
function trianglesIn(row: number, side: number): number[][][] {
  return Array.from({ length: side * 2 }, (_, triangle) => {
    const column = triangle >> 1
    const far = triangle % 2
    return [
      [column + far, row + far],
      [column + far, row + 1 - far],
      [column + 1 - far, row + far],
    ]
  })
}

function writeObj(file: string, side: number): void {
  const line = (keyword: string, values: number[]): string =>
    `${keyword} ${values.map((value) => value.toFixed(6)).join(' ')}\n`
  writeFileSync(file, 'o Terrain\n')
  for (let row = 0; row <= side; row++) {
    const vertices = Array.from({ length: side + 1 }, (_, column) => {
      const [here, east, south] = [pointAt(column, row), pointAt(column + 1, row), pointAt(column, row + 1)]
      const normal = [here[1] - east[1], SPACING, here[1] - south[1]]
      return line('v', here) + line('vt', [column / side, row / side]) + line('vn', normal)
    })
    appendFileSync(file, vertices.join(''))
  }
  const corner = ([column, row]: number[]): string =>
    new Array(3).fill(row * (side + 1) + column + 1).join('/')
  for (let row = 0; row < side; row++) {
    appendFileSync(
      file,
      trianglesIn(row, side)
        .map((corners) => `f ${corners.map(corner).join(' ')}\n`)
        .join(''),
    )
  }
}

function writeStl(file: string, side: number): void {
  const header = Buffer.alloc(84)
  header.writeUInt32LE(side * side * 2, 80)
  writeFileSync(file, header)
  for (let row = 0; row < side; row++) {
    const facets = Buffer.alloc(side * 2 * 50)
    trianglesIn(row, side).forEach((corners, facet) => {
      const values = [0, 1, 0, ...corners.flatMap(([column, cornerRow]) => pointAt(column, cornerRow))]
      values.forEach((value, at) => facets.writeFloatLE(value, facet * 50 + at * 4))
    })
    appendFileSync(file, facets)
  }
}

import { readFileSync } from 'node:fs'
import { join } from 'node:path'

export const level = (fields = {}) => ({
  format: 'foothold-level' as const,
  version: 1 as const,
  objects: [],
  ...fields,
})
export const levelText = (fields = {}) => JSON.stringify(level(fields))
export const textOf = (...path: string[]) => readFileSync(join(...path), 'utf8')
export const meshObject = (source: string) => ({ id: source, shape: { type: 'mesh' as const, source } })

/** A square floor that faces up. */
export const floorObj = (half = 5, mtl = '') =>
  `${mtl && `mtllib ${mtl}\nusemtl stone\n`}v ${-half} 0 ${-half}\nv ${-half} 0 ${half}\nv ${half} 0 ${half}\nv ${half} 0 ${-half}\nvt 0 0\nf 1/1 2/1 3/1 4/1\n`

const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=='

export const TEXTURED_FLOOR = {
  'floor.obj': floorObj(5, 'floor.mtl'),
  'floor.mtl': 'newmtl stone\nmap_Kd stone.png\n',
  'stone.png': Buffer.from(PIXEL, 'base64'),
}

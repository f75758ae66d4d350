import { cross, dot, length, scale, subtract, vec3, type Vec3 } from '../../../../core/geometry/vec3.ts'
import { checkCount, LIMITS } from '../../limits.ts'
import type { Source } from '../../sources/source.ts'
import { damaged } from '../../faults.ts'
import type { Covering } from './contents.ts'
import { MapTokens } from './tokens.ts'
import { matrixAxes, standardAxes, type TextureAxis } from './texture-axes.ts'

export interface Entity {
  properties: Map<string, string>
  brushes: Face[][]
  patches: Patch[]
}

/** A brush is what lies behind the planes of all its faces. */
export interface Face extends Covering {
  normal: Vec3
  distance: number
  axes: TextureAxis[]
}

export interface Patch extends Covering {
  /** Control points by column and row, each x, y, z, u and v. */
  points: number[][][]
}

export function parseMap(source: Source): Entity[] {
  const tokens = new MapTokens(source.file, source.bytes)
  const entities: Entity[] = []
  let brushes = 0
  if (tokens.peek() !== '{')
    throw damaged(source.file, 'it is not a Quake or TrenchBroom map', tokens.place())
  while (tokens.peek()) {
    const entity: Entity = { properties: new Map(), brushes: [], patches: [] }
    tokens.expect('{')
    while (!tokens.take('}')) {
      if (tokens.take('{')) {
        const kind = tokens.peek() === '(' || tokens.peek() === '}' ? undefined : tokens.word()
        if (kind && /^patchDef[23]$/i.test(kind)) entity.patches.push(readPatch(source, tokens))
        else {
          const brush = readBrush(source, tokens, kind)
          if (brush.length > 0) entity.brushes.push(brush)
        }
        checkCount(source.file, ++brushes, LIMITS.nodes, 'brushes')
      } else entity.properties.set(tokens.quoted().toLowerCase(), tokens.quoted())
    }
    checkCount(source.file, entities.push(entity), LIMITS.nodes, 'entities')
  }
  return entities
}

function readPatch(source: Source, tokens: MapTokens): Patch {
  tokens.expect('{')
  const texture = readTexture(tokens)
  const [columns, rows] = readList(tokens, () => tokens.number())
  const points = readList(tokens, () => readList(tokens, () => readList(tokens, () => tokens.number())))
  const isWhole =
    [columns, rows].every((count) => count >= 3 && count % 2 === 1) &&
    points.length === columns &&
    points.every((column) => column.length === rows && column.every((point) => point.length === 5))
  if (!isWhole) throw damaged(source.file, 'a patch lacks some of its points', tokens.place())
  // Some editors keep notes of their own here.
  while (!tokens.take('}')) tokens.quoted()
  tokens.expect('}')
  return { texture, points, contentFlags: 0, surfaceFlags: 0 }
}

function readList<Item>(tokens: MapTokens, readItem: () => Item): Item[] {
  const items: Item[] = []
  tokens.expect('(')
  while (!tokens.take(')')) items.push(readItem())
  return items
}

function readBrush(source: Source, tokens: MapTokens, kind?: string): Face[] {
  if (kind && kind !== 'brushDef') throw damaged(source.file, 'a brush is in an unknown form', tokens.place())
  if (kind) tokens.expect('{')
  const faces: Face[] = []
  while (!tokens.take('}')) {
    const face = readFace(tokens)
    if (face) checkCount(source.file, faces.push(face), LIMITS.brushFaces, 'faces in one brush')
  }
  if (kind) tokens.expect('}')
  return faces
}

/** Three points in a line make no plane, and so no face. */
function readFace(tokens: MapTokens): Face | undefined {
  const [a, b, c] = [readPoint(tokens), readPoint(tokens), readPoint(tokens)]
  const across = cross(subtract(a, b), subtract(c, b))
  const normal = scale(across, 1 / length(across))
  const matrix = tokens.take('(') ? [readPoint(tokens), readPoint(tokens)] : undefined
  if (matrix) tokens.expect(')')
  const texture = readTexture(tokens)
  const axes = matrix ? matrixAxes(normal, matrix) : readAxes(tokens, normal)
  const [contentFlags = 0, surfaceFlags = 0] = tokens.numbersLeft()
  return Number.isFinite(normal.x + normal.y + normal.z)
    ? { normal, distance: dot(normal, b), texture, axes, contentFlags, surfaceFlags }
    : undefined
}

function readTexture(tokens: MapTokens): string {
  return tokens.peek() === '"' ? tokens.quoted() : tokens.word()
}

function readPoint(tokens: MapTokens): Vec3 {
  tokens.expect('(')
  const point = vec3(tokens.number(), tokens.number(), tokens.number())
  tokens.expect(')')
  return point
}

function readAxes(tokens: MapTokens, normal: Vec3): TextureAxis[] {
  const readValveAxis = (): TextureAxis => {
    tokens.expect('[')
    const axis = {
      direction: vec3(tokens.number(), tokens.number(), tokens.number()),
      shift: tokens.number(),
    }
    tokens.expect(']')
    return axis
  }
  const isValve = tokens.peek() === '['
  const axes = isValve
    ? [readValveAxis(), readValveAxis()]
    : standardAxes(normal, tokens.number(), tokens.number(), tokens.number())
  // Valve's axes are already turned by the rotation that follows them.
  if (isValve) tokens.number()
  return axes.map(({ direction, shift }) => ({
    direction: scale(direction, 1 / (tokens.number() || 1)),
    shift,
  }))
}

import { cross, dot, length, scale, subtract, vec3, type Vec3 } from '../../../../core/geometry/vec3.ts'
import { checkCount, LIMITS } from '../../limits.ts'
import type { Source } from '../../sources/source.ts'
import { damaged } from '../../faults.ts'
import { MapTokens } from './tokens.ts'
import { standardAxes, type TextureAxis } from './texture-axes.ts'

export interface Entity {
  properties: Map<string, string>
  brushes: Face[][]
}

/** A brush is what lies behind the planes of all its faces. */
export interface Face {
  normal: Vec3
  distance: number
  texture: string
  axes: TextureAxis[]
  /** Quake 2's flags for what the brush holds, or 0. */
  contents: number
}

export function parseMap(source: Source): Entity[] {
  const tokens = new MapTokens(source.file, source.bytes)
  const entities: Entity[] = []
  let brushes = 0
  if (tokens.peek() !== '{')
    throw damaged(source.file, 'it is not a Quake or TrenchBroom map', tokens.place())
  while (tokens.peek()) {
    const entity: Entity = { properties: new Map(), brushes: [] }
    tokens.expect('{')
    while (!tokens.take('}')) {
      if (tokens.take('{')) {
        const brush = readBrush(source, tokens)
        if (brush.length > 0) entity.brushes.push(brush)
        checkCount(source.file, ++brushes, LIMITS.nodes, 'brushes')
      } else entity.properties.set(tokens.quoted().toLowerCase(), tokens.quoted())
    }
    checkCount(source.file, entities.push(entity), LIMITS.nodes, 'entities')
  }
  return entities
}

function readBrush(source: Source, tokens: MapTokens): Face[] {
  const kind = tokens.peek() === '(' || tokens.peek() === '}' ? undefined : tokens.word()
  if (kind && /^patchDef/i.test(kind)) {
    source.warn('Curved patches are left out. Turn them into brushes, or export the map as OBJ.')
    while (!tokens.take('}')) tokens.word()
    tokens.expect('}')
    return []
  }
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
  // Quake 3's brushes have a texture matrix here, which is not used.
  const hasMatrix = tokens.take('(')
  if (hasMatrix) {
    readPoint(tokens)
    readPoint(tokens)
    tokens.expect(')')
  }
  const texture = tokens.peek() === '"' ? tokens.quoted() : tokens.word()
  const axes = hasMatrix ? standardAxes(normal, 0, 0, 0) : readAxes(tokens, normal)
  const [contents = 0] = tokens.numbersLeft()
  return Number.isFinite(normal.x + normal.y + normal.z)
    ? { normal, distance: dot(normal, b), texture, axes, contents }
    : undefined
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

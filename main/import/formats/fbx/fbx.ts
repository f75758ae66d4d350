import { compose, determinant, IDENTITY, type Transform } from '../../../../core/geometry/transform.ts'
import { toTriple, vec3, type Triple } from '../../../../core/geometry/vec3.ts'
import { decodeText } from '../../../../core/level/decode-text.ts'
import { cutShort } from '../../faults.ts'
import type { Scene, SceneNode } from '../../scene.ts'
import type { Source } from '../../sources/source.ts'
import { readWithAssimp } from '../assimp.ts'
import { readLegacyNodes } from './legacy.ts'
import { child, isBinary, property, readRecords, versionOf, type FbxRecord } from './records.ts'

/** Assimp reads this version and later ones. */
const FIRST_MODERN_VERSION = 7100
const STEP_MARK = '_$AssimpFbx$_'

export async function readFbx(source: Source): Promise<Scene> {
  const { file } = source
  const bytes = isBinary(source.bytes) ? source.bytes : Buffer.from(decodeText(source.bytes))
  if (versionOf(file, bytes) < FIRST_MODERN_VERSION) {
    const records = readRecords(file, bytes, ['GlobalSettings', 'Objects', 'Connections'])
    const holder = child(records, 'GlobalSettings') ? records : child(records, 'Objects')
    return { nodes: await readLegacyNodes(source, records), ...declared(holder) }
  }
  const records = readRecords(file, bytes, ['GlobalSettings', 'Connections'])
  // They come after the objects, and nothing has a place without them.
  if (!child(records, 'Connections')) throw cutShort(file, 'it ends before its connections')
  return { nodes: (await readWithAssimp(source, bytes)).map(joinSteps), ...declared(records) }
}

/** Assimp ignores these. A file that states nothing is in centimetres with Y up. */
function declared(holder: FbxRecord | undefined): Pick<Scene, 'metresPerUnit' | 'axes'> {
  const settings = child(holder, 'GlobalSettings')
  const [centimetres] = property(settings, 'UnitScaleFactor')
  // Our x, y and z, as directions in the file.
  const [right, up, front] = ['CoordAxis', 'UpAxis', 'FrontAxis'].map((name, usual) => {
    const [axis = usual] = property(settings, name)
    const sign = property(settings, `${name}Sign`)[0] < 0 ? -1 : 1
    return [0, 1, 2].map((each) => (each === axis ? sign : 0))
  })
  const [x, y, z] = [0, 1, 2].map((axis) => vec3(right[axis], up[axis], front[axis]))
  const axes: Transform = { x, y, z, origin: vec3() }
  return {
    metresPerUnit: (centimetres > 0 ? centimetres : 1) / 100,
    axes: determinant(axes) ? axes : IDENTITY,
  }
}

/** Assimp spells out a transform with pivots as a chain of nodes. This makes one again, and keeps the pivot. */
function joinSteps(first: SceneNode): SceneNode {
  let node = first
  let transform = IDENTITY
  let pivot: Triple | undefined
  for (; ; node = node.children[0]) {
    const [owner, step] = node.name.split(STEP_MARK)
    if (!step || node.children.length !== 1 || node.children[0].name.split(STEP_MARK)[0] !== owner) break
    if (step.startsWith('Geometric')) pivot ??= toTriple(transform.origin)
    transform = compose(transform, node.transform)
    if (step === 'RotationPivot') pivot = toTriple(transform.origin)
  }
  return {
    ...node,
    pivot,
    transform: compose(transform, node.transform),
    children: node.children.map(joinSteps),
  }
}

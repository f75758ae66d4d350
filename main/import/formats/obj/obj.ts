import { cutShort, damaged } from '../../faults.ts'
import { checkCount, LIMITS, MEGABYTE } from '../../limits.ts'
import { NumberList } from '../../mesh/number-list.ts'
import { linearFromSrgb, sceneNode, type Scene, type SceneNode } from '../../scene.ts'
import type { Source } from '../../sources/source.ts'
import { TextScanner } from '../text-scanner.ts'
import { readMaterials } from './mtl.ts'
import { surfaceBuilder, type Faces, type VertexTables } from './surfaces.ts'

const SLASH = '/'.charCodeAt(0)

export async function readObj(source: Source): Promise<Scene> {
  const reader = new ObjReader(source)
  reader.read()
  const used = new Set(reader.faces.map((faces) => faces.material))
  const materials = await readMaterials(source, reader.libraries, used)
  const build = surfaceBuilder(source.file, reader.tables())
  // Objects are the things where there are several; their groups then only sort faces by material.
  const byObject = new Set(reader.faces.map((faces) => faces.object)).size > 1
  const oneGroup = new Set(reader.faces.map((faces) => faces.group)).size === 1
  const nodes = new Map<string, SceneNode>()
  for (const faces of reader.faces) {
    const { object, group } = faces
    const name = byObject || oneGroup || group.startsWith(`${object}_`) ? object || group : group || object
    const node = nodes.get(name) ?? sceneNode(name, [])
    nodes.set(name, node)
    node.surfaces.push({ ...build(faces), material: materials.get(faces.material) })
  }
  return { nodes: [...nodes.values()], pivotless: true }
}

/** One pass over the statements of a file. */
class ObjReader {
  readonly faces: Faces[] = []
  readonly libraries = new Set<string>()
  private readonly source: Source
  private readonly text: TextScanner
  private readonly positions = new NumberList(Float64Array)
  private readonly uvs = new NumberList(Float32Array)
  private readonly normals = new NumberList(Float32Array)
  private readonly colours = new NumberList(Float32Array)
  private readonly facesByState = new Map<string, Faces>()
  private readonly state = { object: '', group: '', material: '', smooth: false }
  private current: Faces | undefined
  private triangles = 0

  constructor(source: Source) {
    this.source = source
    this.text = new TextScanner(source.file, source.bytes)
  }

  read(): void {
    const { text } = this
    for (let report = 0; text.skipBlank(); text.skipLine()) {
      if (text.takeWord('v')) this.readVertex()
      else if (text.takeWord('f')) this.readFace()
      else if (text.takeWord('vn')) this.normals.push3(this.optional(), this.optional(), this.optional())
      else if (text.takeWord('vt')) {
        this.uvs.push(this.optional())
        this.uvs.push(1 - this.optional())
      } else this.readSetting()
      if (text.at > report) {
        this.source.progress(text.at / text.bytes.length)
        report = text.at + 4 * MEGABYTE
      }
    }
  }

  tables(): VertexTables {
    const positions = this.positions.view()
    if (this.colours.length > 0) this.padColours(positions.length)
    const given = this.colours.view()
    // Colours run to 1 in most files, and to 255 in some.
    const full = given.some((value) => value > 2) ? 255 : 1
    const colours = new Float32Array((given.length / 3) * 4).fill(1)
    given.forEach((value, at) => {
      if (value >= 0) colours[at + Math.floor(at / 3)] = linearFromSrgb(value / full)
    })
    return { positions, colours, uvs: this.uvs.view(), normals: this.normals.view() }
  }

  /** A number that only affects the look, so that a bad one is no reason to refuse the file. */
  private optional(): number {
    return (this.text.moreOnLine() && this.text.number()) || 0
  }

  private padColours(length: number): void {
    while (this.colours.length < length) this.colours.push(-1)
  }

  private readVertex(): void {
    const { text, positions } = this
    positions.push3(text.coordinate(), text.coordinate(), text.coordinate())
    if (!text.moreOnLine()) return
    // One further number is a weight, which only curves use. Three are a colour.
    const red = this.optional()
    if (!text.moreOnLine()) return
    this.padColours(positions.length - 3)
    this.colours.push3(red, this.optional(), this.optional())
  }

  private readFace(): void {
    const { text, source } = this
    const { vertices, uvs, normals, ends } = (this.current ??= this.facesForState())
    const start = vertices.length
    while (text.moreOnLine()) {
      const vertex = this.reference(this.positions.length / 3)
      if (vertex < 0) throw text.expected('the number of a vertex')
      if (text.take(SLASH)) {
        setLast(uvs, vertices.length, this.reference(this.uvs.length / 2))
        if (text.take(SLASH)) setLast(normals, vertices.length, this.reference(this.normals.length / 3))
      }
      vertices.push(vertex)
    }
    const count = vertices.length - start
    if (count < 3 && text.at === text.bytes.length) {
      throw cutShort(source.file, 'it ends in the middle of a face', text.place())
    }
    if (count >= 3) ends.push(vertices.length)
    else for (const list of [vertices, uvs, normals]) list.length = Math.min(list.length, start)
    this.triangles += Math.max(0, count - 2)
    checkCount(source.file, count, LIMITS.polygonCorners, 'corners in one face')
    checkCount(source.file, this.triangles, LIMITS.triangles, 'triangles')
  }

  /** Counts from 0, or is negative where there is none. In the file, a negative one counts back. */
  private reference(known: number): number {
    const number = this.text.integer()
    if (number > 0 && number <= LIMITS.vertices) return number - 1
    if (number < 0 && known + number >= 0) return known + number
    if (!number) return -1
    throw damaged(this.source.file, `a face uses vertex ${number}, which does not exist`, this.text.place())
  }

  private readSetting(): void {
    const { text, state } = this
    if (text.takeWord('mtllib')) this.libraries.add(text.restOfLine())
    else if (text.takeWord('usemtl')) state.material = text.restOfLine()
    else if (text.takeWord('s')) state.smooth = !/^(off|0|)$/i.test(text.restOfLine())
    else if (text.takeWord('g')) state.group = text.restOfLine().replace(/^(default|\(null\))$/, '')
    else if (text.takeWord('o')) Object.assign(state, { object: text.restOfLine(), group: '' })
    else return
    this.current = undefined
  }

  private facesForState(): Faces {
    const key = Object.values(this.state).join('\n')
    let faces = this.facesByState.get(key)
    if (!faces) {
      const list = (): NumberList<Int32Array> => new NumberList(Int32Array, 0)
      faces = { ...this.state, vertices: list(), uvs: list(), normals: list(), ends: list() }
      this.facesByState.set(key, faces)
      checkCount(this.source.file, this.faces.push(faces), LIMITS.nodes, 'groups')
    }
    return faces
  }
}

/** Most files give an attribute for every corner or for none, so gaps are filled only when they show. */
function setLast(list: NumberList<Int32Array>, corner: number, value: number): void {
  if (value < 0) return
  while (list.length < corner) list.push(-1)
  list.push(value)
}

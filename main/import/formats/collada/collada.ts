import { fromPose, IDENTITY } from '../../../core/geometry/transform.ts'
import { decodeText } from '../../../core/level/decode-text.ts'
import { cutShort, damaged } from '../faults.ts'
import { FROM_Z_UP, type Scene, type SceneNode } from '../scene.ts'
import type { Source } from '../sources/source.ts'
import { readWithAssimp } from './assimp.ts'

const AXES = new Map([
  ['X', fromPose({ rotation: [0, 0, 90] })],
  ['Z', FROM_Z_UP],
])
/** A fault in these would make assimp refuse the whole file. */
const UNUSED_LIBRARIES = ['animations', 'animation_clips', 'cameras', 'lights'].map(
  (name) => `library_${name}`,
)
const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }))

export async function readCollada(source: Source): Promise<Scene> {
  // The text is UTF-8 from here on, whatever its declaration says.
  const text = decodeText(source.bytes).replace(/^\s*<\?xml[^>]*>/, '')
  const start = text.indexOf('<COLLADA')
  if (start < 0) throw damaged(source.file, 'it is not a Collada file')
  if (!text.includes('</COLLADA')) throw cutShort(source.file, 'its XML has no end')
  const asset = text
    .slice(start, Math.max(start, text.indexOf('</asset', start)))
    .replace(/<!--.*?(-->|$)/gs, '')
  const metres = Number(attribute(/<unit\s[^<>]*/.exec(asset)?.[0] ?? '', 'meter')?.replace(',', '.'))
  const up = /<up_axis>\s*([XYZ])_UP/.exec(asset)?.[1] ?? 'Y'

  // Assimp calls a node by its id, which is not what the designer called it.
  const tags = text.match(/<node\s[^<>]*/g) ?? []
  const names = new Map(tags.map((tag) => [attribute(tag, 'id'), attribute(tag, 'name')]))
  const rename = (node: SceneNode): SceneNode => ({
    ...node,
    name: (node.name && names.get(node.name)) || node.name,
    children: node.children.map(rename),
  })
  const nodes = await readWithAssimp(source, Buffer.from(UNUSED_LIBRARIES.reduce(withoutElement, text)))
  return { nodes: nodes.map(rename), metresPerUnit: metres > 0 ? metres : 1, axes: AXES.get(up) ?? IDENTITY }
}

function withoutElement(text: string, name: string): string {
  const start = text.search(new RegExp(`<${name}(\\s[^<>]*[^<>/])?>`))
  const end = text.indexOf(`</${name}>`, start)
  return start < 0 || end < 0 ? text : text.slice(0, start) + text.slice(end + `</${name}>`.length)
}

function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`\\s${name}\\s*=\\s*(["'])(.*?)\\1`)
    .exec(tag)?.[2]
    .replace(/&(\w+);/g, (whole, entity: string) => ENTITIES.get(entity) ?? whole)
}

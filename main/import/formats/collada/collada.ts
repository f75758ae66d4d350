import { fromPose, IDENTITY } from '../../../../core/geometry/transform.ts'
import { decodeText } from '../../../../core/level/decode-text.ts'
import { cutShort, damaged } from '../../faults.ts'
import { FROM_Z_UP, type Scene, type SceneNode } from '../../scene.ts'
import type { Source } from '../../sources/source.ts'
import { readWithAssimp } from '../assimp.ts'
import { withoutHoles } from './holes.ts'
import { attribute, replaceElements } from './xml.ts'

const AXES = new Map([
  ['X', fromPose({ rotation: [0, 0, 90] })],
  ['Z', FROM_Z_UP],
])
/** A fault in these would make assimp refuse the whole file. */
const UNUSED_LIBRARIES = ['animations', 'animation_clips', 'cameras', 'lights'].map(
  (name) => `library_${name}`,
)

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
  const used = UNUSED_LIBRARIES.reduce((rest, name) => replaceElements(rest, name, () => ''), text)
  const nodes = await readWithAssimp(source, Buffer.from(withoutHoles(source.file, used)))
  return { nodes: nodes.map(rename), metresPerUnit: metres > 0 ? metres : 1, axes: AXES.get(up) ?? IDENTITY }
}

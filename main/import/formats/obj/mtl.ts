import { basename, dirname, extname } from 'node:path'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import { decodeText } from '../../../../core/level/decode-text.ts'
import { hasAlpha } from '../../images/read-image.ts'
import { material, type Material, type Texture, type TextureSlot } from '../../scene.ts'
import type { Companion, Source } from '../../sources/source.ts'

/** A material's statements by lower-case keyword. */
type Statements = Map<string, string>

const MAPS: [TextureSlot, string[]][] = [
  ['base', ['map_kd']],
  ['emissive', ['map_ke']],
  ['normal', ['norm', 'map_kn']],
]

/** glTF's code for a texture that does not repeat. */
const CLAMP = 33071

/** An option of a texture: a word and a word, or a word and up to three numbers. */
const OPTION = String.raw`-(?:(?:blend[uv]|cc|clamp|imfchan|type)\s+\S+|(?:bm|boost|mm|o|s|t|texres)(?:\s+[-+\d.,e]+(?!\S)){1,3})`
/** The format puts options before the file's name, and some exporters after it. */
const OUTER_OPTION = new RegExp(String.raw`^${OPTION}\s+|\s${OPTION}$`, 'i')

/** Those of the materials in these `mtllib` statements that faces use. */
export async function readMaterials(
  source: Source,
  libraries: Set<string>,
  used: Set<string>,
): Promise<Map<string, Material>> {
  const materials = new Map<string, Material>()
  for (const statement of libraries) {
    for (const { path, bytes } of await findLibraries(source, statement)) {
      for (const [name, statements] of parse(decodeText(bytes))) {
        if (used.has(name)) materials.set(name, await toMaterial(source, dirname(path), name, statements))
      }
    }
  }
  return materials
}

/** A statement holds one name, which may have spaces in it, or several. */
async function findLibraries(source: Source, statement: string): Promise<Companion[]> {
  const whole = await source.companion('materials', statement)
  if (whole) return [whole]
  const names = statement.split(/(?<=\.mtl"?)\s+/i)
  const found: Companion[] = []
  for (const name of names) {
    const library = names.length > 1 ? await source.companion('materials', name) : undefined
    if (library) found.push(library)
  }
  if (found.length > 0) return found
  // Renaming a pair of files leaves the old name inside.
  const renamed = await source.companion('materials', `${basename(source.file, extname(source.file))}.mtl`)
  if (!renamed) source.warn(`The material file "${statement}" is missing. Put it beside the mesh.`)
  return renamed ? [renamed] : []
}

function parse(text: string): Map<string, Statements> {
  const materials = new Map<string, Statements>()
  let current: Statements | undefined
  for (const line of text.replace(/\\\r?\n/g, ' ').split(/[\r\n]+/)) {
    const [, keyword = '', rest = ''] = /^(\S+)\s*(.*)$/s.exec(line.trim()) ?? []
    if (keyword.toLowerCase() === 'newmtl') materials.set(rest, (current = new Map<string, string>()))
    else current?.set(keyword.toLowerCase(), rest)
  }
  return materials
}

function numbersIn(text = ''): number[] {
  return text
    .split(/\s+/)
    .map((word) => parseFloat(word.replace(',', '.')))
    .filter(Number.isFinite)
}

async function toMaterial(source: Source, folder: string, name: string, said: Statements): Promise<Material> {
  const number = (keyword: string): number | undefined => numbersIn(said.get(keyword))[0]
  const colour = (keyword: string, otherwise: number): Triple => {
    const [red = otherwise, green = red, blue = red] = numbersIn(said.get(keyword))
    return [red, green, blue]
  }
  // Programs disagree on which way these run, and nobody means a mesh to be wholly invisible.
  const opacity = (number('d') ?? 1 - (number('tr') ?? 0)) || 1
  const made = material(name, {
    colour: colour('kd', 0.8),
    emissive: colour('ke', 0),
    opacity,
    alpha: opacity < 1 ? 'BLEND' : 'OPAQUE',
    metallic: number('pm') ?? 0,
    roughness: number('pr') ?? Math.max(0.3, 1 - Math.sqrt(Math.max(0, number('ns') ?? 10) / 1000)),
  })
  for (const [slot, keywords] of MAPS) {
    const statement = keywords.map((keyword) => said.get(keyword)).find(Boolean)
    if (!statement) continue
    made.textures[slot] = await readMap(source, folder, statement)
    if (slot === 'base') made.grid = !made.textures.base
  }
  const { base, emissive } = made.textures
  // Exporters write the colour that the texture replaced, which is often grey or black.
  if (base) made.colour = [1, 1, 1]
  if (emissive) made.emissive = [1, 1, 1]
  if (base && said.has('map_d') && opacity === 1 && hasAlpha(base.image)) made.alpha = 'MASK'
  return made
}

async function readMap(source: Source, folder: string, statement: string): Promise<Texture | undefined> {
  const options = new Map<string, string>()
  let name = statement
  for (let option; (option = OUTER_OPTION.exec(name)); name = name.replace(OUTER_OPTION, '').trim()) {
    const [keyword, ...values] = option[0].trim().toLowerCase().split(/\s+/)
    options.set(keyword, values.join(' '))
  }
  const image = await source.image(name, { folder })
  if (!image) return undefined
  const sampler = options.get('-clamp') === 'on' ? { wrapS: CLAMP, wrapT: CLAMP } : undefined
  if (!options.has('-s') && !options.has('-o')) return { image, sampler }
  const [across = 1, up = 1] = numbersIn(options.get('-s'))
  const [u = 0, v = 0] = numbersIn(options.get('-o'))
  return { image, sampler, transform: { scale: [across, up], offset: [u, 1 - up - v] } }
}

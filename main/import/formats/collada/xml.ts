// Assimp parses Collada. These only find the few elements that are mended first, without building a tree of
// a file that may be hundreds of megabytes.

const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }))

export interface XmlElement {
  /** Its opening tag, and what lies between that and its closing tag. */
  tag: string
  body: string
  start: number
  end: number
}

/** For elements that never hold another of their own name. */
export function elements(text: string, name: string): XmlElement[] {
  const found: XmlElement[] = []
  const opening = new RegExp(`<${name}(\\s[^<>]*|/)?>`, 'g')
  for (let match; (match = opening.exec(text));) {
    const [tag] = match
    const inside = opening.lastIndex
    const closing = tag.endsWith('/>') ? inside : text.indexOf(`</${name}`, inside)
    if (closing < 0) break
    if (!tag.endsWith('/>')) opening.lastIndex = text.indexOf('>', closing) + 1 || text.length
    found.push({ tag, body: text.slice(inside, closing), start: match.index, end: opening.lastIndex })
  }
  return found
}

/** An element such as `<mesh/>` has nothing to mend, and stays. */
export function replaceElements(
  text: string,
  name: string,
  replace: (element: XmlElement) => string,
): string {
  let done = 0
  let result = ''
  for (const element of elements(text, name)) {
    if (element.tag.endsWith('/>')) continue
    result += text.slice(done, element.start) + replace(element)
    done = element.end
  }
  return result + text.slice(done)
}

export function attribute(tag: string, name: string): string | undefined {
  return new RegExp(`\\s${name}\\s*=\\s*(["'])(.*?)\\1`)
    .exec(tag)?.[2]
    .replace(/&(\w+);/g, (whole, entity: string) => ENTITIES.get(entity) ?? whole)
}

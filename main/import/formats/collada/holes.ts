import { damaged } from '../../faults.ts'
import { checkCount, LIMITS } from '../../limits.ts'
import { triangulateWithHoles } from '../../mesh/triangulate.ts'
import { attribute, elements, replaceElements } from './xml.ts'

const numbersIn = (text: string): number[] =>
  (text.match(/\S+/g) ?? []).map((word) => Number(word.replace(',', '.')))

/** Assimp refuses a polygon with holes, so each is given to it as triangles. */
export function withoutHoles(file: string, text: string): string {
  if (!/<ph[\s>]/.test(text)) return text
  return replaceElements(text, 'mesh', (mesh) => {
    let positions: number[] | undefined
    const body = replaceElements(mesh.body, 'polygons', (polygons) => {
      const inputs = elements(polygons.body, 'input').map(({ tag }) => tag)
      const offsetOf = (tag = ''): number => Number(attribute(tag, 'offset') ?? 0)
      // A corner has one number for each offset that its inputs use.
      const stride = inputs.reduce((most, tag) => Math.max(most, offsetOf(tag)), 0) + 1
      const vertex = offsetOf(inputs.find((tag) => attribute(tag, 'semantic') === 'VERTEX'))
      const plain = replaceElements(polygons.body, 'ph', (holed) => {
        const points = (positions ??= positionsOf(mesh.body))
        const rings = [...elements(holed.body, 'p'), ...elements(holed.body, 'h')].map((ring) =>
          numbersIn(ring.body),
        )
        const corners = rings.flat()
        checkCount(file, corners.length / stride, LIMITS.polygonCorners, 'corners in one face')
        const vertices = Uint32Array.from(corners.filter((_, at) => at % stride === vertex))
        if (
          rings.some(({ length }) => length % stride !== 0) ||
          vertices.some((each) => each * 3 >= points.length)
        )
          throw damaged(file, 'a polygon with holes uses a vertex that does not exist')
        const sizes = rings.map(({ length }) => length / stride)
        return triangulateWithHoles(points, vertices, sizes)
          .map((triangle) =>
            triangle.flatMap((corner) => corners.slice(corner * stride, (corner + 1) * stride)),
          )
          .map((numbers) => `<p>${numbers.join(' ')}</p>`)
          .join('')
      })
      const tag = polygons.tag.replace(/\scount\s*=\s*(["']).*?\1/, ` count="${elements(plain, 'p').length}"`)
      return `${tag}${plain}</polygons>`
    })
    return `${mesh.tag}${body}</mesh>`
  })
}

/** x, y and z of each of a mesh's vertices. */
function positionsOf(mesh: string): number[] {
  const input = elements(elements(mesh, 'vertices').at(0)?.body ?? '', 'input').find(
    ({ tag }) => attribute(tag, 'semantic') === 'POSITION',
  )
  const id = attribute(input?.tag ?? '', 'source')?.slice(1)
  const source = elements(mesh, 'source').find(({ tag }) => attribute(tag, 'id') === id)?.body ?? ''
  const accessor = elements(source, 'accessor').at(0)?.tag ?? ''
  const [stride, offset] = [
    Number(attribute(accessor, 'stride') ?? 3),
    Number(attribute(accessor, 'offset') ?? 0),
  ]
  return numbersIn(elements(source, 'float_array').at(0)?.body ?? '')
    .slice(offset)
    .filter((_, at) => at % stride < 3)
}

import { encloses, signedArea, type Point2 } from '../geometry/polygon.ts'
import type { TriangleMesh } from '../geometry/triangle-mesh.ts'
import type { Vec3 } from '../geometry/vec3.ts'
import { Edges } from './edges.ts'
import { crossingOf, eachTriangle } from './parts.ts'
import { apart, holds, rectangleRound, type Line, type Section } from './plan.ts'
import type { Regions } from './regions.ts'

/** In metres. An outline with a gap no wider is closed. */
const GAP = 0.03
/** In metres. Two bare faces no further apart are the sides of one wall. */
const THICKEST_WALL = 0.5
/** In metres. A solid this thick is hatched, inside a rim. */
const MASS = { thickness: 2.1, rim: 0.25 }

/** Cuts meshes at a height. Real ones are often open, inside out or two-sided, and none of their walls is lost. */
export function sectionOf(meshes: TriangleMesh[], height: number, regions: Regions): Section {
  const cuts = meshes.map((mesh) => cutOne(mesh, height))
  const lines = cuts.flatMap((cut) => cut.lines)
  const solids = cuts.flatMap((cut) => cut.filled)
  const filled = regions.unite([...solids, ...regions.fillBetween(lines, THICKEST_WALL)])
  return { filled, mass: regions.offset(filled, [-MASS.thickness / 2, MASS.thickness / 2 - MASS.rim]), lines }
}

function cutOne(mesh: TriangleMesh, height: number): Omit<Section, 'mass'> {
  const edges = new Edges()
  const twoSided = new Edges()
  eachTriangle(mesh, [height, height], (...corners) => {
    let from: Vec3 | undefined
    let to: Vec3 | undefined
    corners.forEach((a, at) => {
      const b = corners[(at + 1) % 3]
      if (a.y <= height && b.y > height) from = crossingOf(a, b, height)
      if (a.y > height && b.y <= height) to = crossingOf(a, b, height)
    })
    if (from && to && !edges.add([from.x, from.z], [to.x, to.z])) twoSided.add([from.x, from.z], [to.x, to.z])
  })

  const chains = edges.chain()
  const isNearlyClosed = (line: Line): boolean =>
    line.length > 2 && apart(line[0], line[line.length - 1]) <= GAP
  const loops = [...chains.loops, ...chains.lines.filter(isNearlyClosed)]
  const solids = loops
    .filter((loop) => signedArea(loop) > 0)
    .map((loop) => ({ loop, box: rectangleRound(loop) }))
  const isInSolid = (point: Point2): boolean =>
    solids.some(({ loop, box }) => holds(box, point) && encloses(loop, point))

  const filled = solids.map(({ loop }) => loop)
  const lines = chains.lines.filter((line) => !isNearlyClosed(line))
  // A hole in nothing is a room whose walls face only inwards.
  for (const loop of loops.filter((each) => signedArea(each) <= 0)) {
    if (isInSolid(justInside(loop))) filled.push(loop)
    else lines.push(closed(loop))
  }
  const doubled = twoSided.chain()
  // Where two solids of one mesh touch, their faces are doubled too.
  const sheets = [...doubled.lines, ...doubled.loops.map(closed)].filter((line) =>
    line.slice(1).some((to, at) => !isInSolid(justInside([line[at], to]))),
  )
  return { filled, lines: [...lines, ...sheets] }
}

/** Of a loop that runs the negative way. */
function justInside([a, b]: Line): Point2 {
  const share = 0.001 / apart(a, b)
  return [(a[0] + b[0]) / 2 + (b[1] - a[1]) * share, (a[1] + b[1]) / 2 - (b[0] - a[0]) * share]
}

export function closed(loop: Line): Line {
  return [...loop, ...loop.slice(0, 1)]
}

import { Box2, Ray, Vector2, Vector3 } from 'three'
import type { Triple } from '../../../../core/geometry/vec3.ts'
import type { Viewport } from '../../viewport/viewport.ts'

/** Labels may cover these shares of the view, and of the part that has pins. The other pins have only their dot. */
const MOST_COVERED = { view: 0.1, pinned: 0.2 }
/** In pixels: between two labels, and from a dot up to its label. */
const GAP = 4
const STEM = 12
/** A pin is in sight if a point this many metres over it is. */
const KNEE = 0.6
/** In milliseconds: the camera rests this long before sight lines are traced, and they are traced this long at a time. */
const TRACING = { after: 150, slice: 4 }

interface Pin {
  element: HTMLElement
  /** Of its label. */
  size: Vector2
  position: Vector3
  isChosen: boolean
  isBehindWall: boolean
  /** On the screen, while it is in view. */
  spot?: Vector2
}

/** Keeps each element over its place, and gives labels to the first that have room, until what it returns is called. */
export function layOutPins(viewport: Viewport, elements: HTMLElement[], places: Triple[]): () => void {
  const pins = elements.map((element, at): Pin => {
    const { offsetWidth, offsetHeight } = element.firstElementChild as HTMLElement
    return {
      element,
      size: new Vector2(offsetWidth, offsetHeight),
      position: new Vector3(...places[at]),
      isChosen: element.classList.contains('chosen'),
      isBehindWall: element.dataset.shows === 'behind',
    }
  })
  let timer: number | undefined

  function follow(): void {
    const view = new Box2(new Vector2(), viewport.size)
    const ceiling = viewport.store.getState().section ?? Infinity
    for (const pin of pins) {
      const spot = pin.position.y <= ceiling ? viewport.toScreen(pin.position) : undefined
      pin.spot = spot && view.containsPoint(spot) ? spot : undefined
      if (pin.spot)
        pin.element.style.transform = `translate(${Math.round(pin.spot.x)}px, ${Math.round(pin.spot.y)}px)`
    }
    label(pins, view)
    window.clearTimeout(timer)
    timer = window.setTimeout(trace, TRACING.after, 0)
  }

  function trace(from: number): void {
    const until = performance.now() + TRACING.slice
    let at = from
    for (; at < pins.length && performance.now() < until; at++)
      pins[at].isBehindWall = isBehindWall(viewport, pins[at])
    if (at < pins.length) timer = window.setTimeout(trace, 0, at)
    else label(pins, new Box2(new Vector2(), viewport.size))
  }

  if (pins.length === 0) return () => undefined
  follow()
  const stop = viewport.beforeDraw(follow)
  return () => {
    stop()
    window.clearTimeout(timer)
  }
}

function isBehindWall(viewport: Viewport, { position, spot, isChosen }: Pin): boolean {
  if (!spot || isChosen) return false
  const { origin } = viewport.rayAt(spot.x, spot.y)
  const way = position
    .clone()
    .setY(position.y + KNEE)
    .sub(origin)
  const distance = way.length()
  return (viewport.pickSurface(new Ray(origin, way.normalize()))?.distance ?? Infinity) < distance
}

function label(pins: Pin[], view: Box2): void {
  // From outside a building every pin is behind a wall, and is still worth reading.
  const isAnyInSight = pins.some(({ spot, isBehindWall }) => spot && !isBehindWall)
  const areaOf = (box: Box2): number => (box.max.x - box.min.x) * (box.max.y - box.min.y)
  const pinned = new Box2().setFromPoints(pins.flatMap(({ spot }) => spot ?? [])).expandByScalar(4 * STEM)
  let room = Math.min(MOST_COVERED.view * areaOf(view), MOST_COVERED.pinned * areaOf(pinned))
  const taken: Box2[] = []

  function takesRoom({ size, isChosen }: Pin, spot: Vector2): boolean {
    if (room <= 0) return false
    const box = new Box2().setFromCenterAndSize(new Vector2(spot.x, spot.y - STEM - size.y / 2), size)
    if (!(isChosen || view.containsBox(box)) || taken.some((other) => other.intersectsBox(box))) return false
    room -= areaOf(box)
    taken.push(box.expandByScalar(GAP))
    return true
  }
  for (const pin of pins) {
    const { spot, element } = pin
    const isBehind = pin.isBehindWall && isAnyInSight
    const shows = !spot ? 'nothing' : isBehind ? 'behind' : takesRoom(pin, spot) ? 'label' : 'dot'
    if (element.dataset.shows !== shows) element.dataset.shows = shows
  }
}

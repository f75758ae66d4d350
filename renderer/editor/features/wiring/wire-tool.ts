import { Cable } from 'lucide-react'
import type { Vector3 } from 'three'
import type { Placed } from '../../../../core/level/placement.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import { edit } from '../../document/editing.ts'
import { currentLevel, select } from '../../document/editor.ts'
import { createStore } from '../../../ui/store.ts'
import { notify } from '../../../ui/notices.ts'
import type { Pointer, Tool, ToolSession } from '../../viewport/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { connect, findSourceFault } from './connect.ts'
import { findPlaced, partOf } from './parts.ts'

/** In CSS pixels. Further than this between press and release is a drag from one object to the other. */
const DRAG = 6
/** In CSS pixels. A key across the room is too small to hit, so the pointer need only be this near. */
const NEAR: [number, number][] = [
  [0, 0],
  [6, 0],
  [-6, 0],
  [0, 6],
  [0, -6],
]

export interface Choosing {
  /** The object that the wire starts at. */
  source?: string
  /** What the pointer is over, and what a click there would do. */
  aim?: { x: number; y: number; point: Vector3; part?: string; words: string[]; refused: boolean }
}

export const useChoosing = createStore<Choosing>({})

export const wireTool: Tool = {
  id: 'wire',
  label: 'Wire',
  icon: Cable,
  keys: ['J'],
  order: 400,
  hint: 'Click a lever, plate, key or trigger, then what it acts on. Shift keeps the first for another wire.',
  take,
}

/** Makes the obvious wire, or says why there is none. Gives whether it made one. */
export function wireUp(from: Placed, to: Placed): boolean {
  const connection = connect(currentLevel(), from, to)
  if ('refusal' in connection) {
    notify(connection.refusal, 'warning')
    return false
  }
  if (!edit(`Wire ${from.id} to ${to.id}`, connection.apply, { select: [from.owner] })) return false
  notify(connection.sentences.join('\n'))
  return true
}

function take(viewport: Viewport): ToolSession {
  let pressedAt: Pointer | undefined
  const source = (): Placed | undefined => findPlaced(currentLevel(), useChoosing.getState().source)

  function move(pointer: Pointer): void {
    const [from, over] = [source(), partUnder(viewport, pointer)]
    const { x, y, ray } = pointer
    const aim = { x, y, point: viewport.pointAlong(ray), ...wordsFor(from, over) }
    useChoosing.setState({ source: from?.id, aim: { ...aim, part: aim.refused ? undefined : over?.id } })
  }

  function choose(pointer: Pointer): void {
    const [from, over] = [source(), partUnder(viewport, pointer)]
    if (!over || over.id === from?.id) useChoosing.setState({ source: undefined })
    else if (!from) start(over)
    else if (wireUp(from, over) && !pointer.shift) useChoosing.setState({ source: undefined })
    move(pointer)
  }

  return {
    move,
    down(pointer) {
      pressedAt = source() ? undefined : pointer
      choose(pointer)
    },
    up(pointer) {
      const dragged = pressedAt && Math.hypot(pointer.x - pressedAt.x, pointer.y - pressedAt.y) > DRAG
      if (dragged && source() && partUnder(viewport, pointer)?.id !== source()?.id) choose(pointer)
    },
    leave: () => useChoosing.setState({ aim: undefined }),
    cancel() {
      const had = source() !== undefined
      useChoosing.setState({}, true)
      return had
    },
    dispose: () => useChoosing.setState({}, true),
  }
}

function start(from: Placed): void {
  const fault = findSourceFault(currentLevel(), from)
  if (fault !== undefined) return notify(fault, 'warning')
  select([from.owner])
  useChoosing.setState({ source: from.id })
}

function wordsFor(from: Placed | undefined, over: Placed | undefined): { words: string[]; refused: boolean } {
  if (!over) return { words: [], refused: false }
  if (over.id === from?.id) return { words: [`Now click what ${from.id} acts on.`], refused: false }
  const level = currentLevel()
  if (!from) {
    const fault = findSourceFault(level, over)
    return { words: [fault ?? `Start a wire at ${over.id}`], refused: fault !== undefined }
  }
  const connection = connect(level, from, over)
  return 'refusal' in connection
    ? { words: [connection.refusal], refused: true }
    : { words: connection.sentences, refused: false }
}

/** A thing seen through a volume comes before the volume, and a volume before plain scenery. */
function partUnder(viewport: Viewport, { x, y }: Pointer): Placed | undefined {
  const level = currentLevel()
  let volume: Placed | undefined
  let scenery: Placed | undefined
  for (const [right, down] of NEAR) {
    for (const { drawn } of viewport.pickAll(viewport.rayAt(x + right, y + down))) {
      if (drawn.placed.object.role?.type === 'cut') continue
      const part = partOf(level, drawn.placed)
      if (!part) {
        scenery ??= drawn.placed
        break
      }
      const { body, seen } = traitsOf(part.object.role)
      if (seen || body === 'none') return part
      volume ??= part
    }
  }
  return volume ?? scenery
}

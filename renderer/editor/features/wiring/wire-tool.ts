import { Cable } from 'lucide-react'
import type { Vector3 } from 'three'
import type { Placed } from '../../../../core/level/placement.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import type { Editor } from '../../document/editor.ts'
import { levelStore } from '../../document/per-level.ts'
import { findPlaced, partOf } from '../../document/wires/parts.ts'
import type { Pointer, Tool, ToolSession } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { joined, positionsOf, settingOf, type Setting } from './combination.ts'
import { connect, findSourceFault } from './connect.ts'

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
  /** If that is a dial: it, and those clicked before it. */
  dials?: Setting[]
  /** What the pointer is over, and what a click there would do. */
  aim?: { x: number; y: number; point: Vector3; part?: string; words: string[]; refused: boolean }
}

export const choosing = levelStore<Choosing>({})

export const wireTool: Tool = {
  id: 'wire',
  label: 'Wire',
  icon: Cable,
  keys: ['J'],
  order: 400,
  hint: 'Click a lever, plate, key, dial or trigger, then what it acts on. Shift keeps the first for another wire.',
  take,
}

/** Makes the obvious wire, or says why there is none. Gives whether it made one. */
export function wireUp(editor: Editor, from: Placed, to: Placed, dials?: Setting[]): boolean {
  const connection = connect(editor.level, from, to, dials)
  if ('refusal' in connection) {
    editor.notify(connection.refusal, 'warning')
    return false
  }
  if (
    !editor.edit(`Wire ${from.id} to ${to.id}`, connection.apply, { select: [dials ? to.owner : from.owner] })
  )
    return false
  editor.notify(connection.sentences.join('\n'))
  return true
}

function take(viewport: Viewport): ToolSession {
  const { editor } = viewport
  let pressedAt: Pointer | undefined
  const source = (): Placed | undefined => findPlaced(editor.level, choosing.of(editor).getState().source)

  function move(pointer: Pointer): void {
    const [from, over] = [source(), partUnder(viewport, pointer)]
    const { x, y, ray } = pointer
    const aim = { x, y, point: viewport.pointAlong(ray), ...wordsFor(editor, from, over) }
    choosing
      .of(editor)
      .setState({ source: from?.id, aim: { ...aim, part: aim.refused ? undefined : over?.id } })
  }

  function choose(pointer: Pointer): void {
    const [from, over] = [source(), partUnder(viewport, pointer)]
    const { dials } = choosing.of(editor).getState()
    const gathered = over && gather(editor, from, over)
    const letGo = (): void => choosing.of(editor).setState({ source: undefined, dials: undefined })
    if (gathered) choosing.of(editor).setState({ source: over.id, dials: gathered })
    else if (!over || over.id === from?.id) letGo()
    else if (!from) start(editor, over)
    else if (wireUp(editor, from, over, dials) && !pointer.shift) letGo()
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
    leave: () => choosing.of(editor).setState({ aim: undefined }),
    cancel() {
      const had = source() !== undefined
      choosing.of(editor).setState({}, true)
      return had
    },
    dispose: () => choosing.of(editor).setState({}, true),
  }
}

/** The combination after a click on a dial: the first click adds it, and each later one turns it on by one. */
function gather(editor: Editor, from: Placed | undefined, over: Placed): Setting[] | undefined {
  const dials = from ? choosing.of(editor).getState().dials : []
  const [fresh, positions] = [settingOf(over), positionsOf(over)]
  if (!dials || !fresh || !positions) return undefined
  const had = dials.find(({ object }) => object === over.id)
  return joined([...dials, had ? { ...had, stop: (had.stop + 1) % positions.names.length } : fresh])
}

function start(editor: Editor, from: Placed): void {
  const fault = findSourceFault(editor.level, from)
  if (fault !== undefined) return editor.notify(fault, 'warning')
  editor.select([from.owner])
  choosing.of(editor).setState({ source: from.id, dials: undefined })
}

function wordsFor(
  editor: Editor,
  from: Placed | undefined,
  over: Placed | undefined,
): { words: string[]; refused: boolean } {
  if (!over) return { words: [], refused: false }
  const { dials } = choosing.of(editor).getState()
  if (gather(editor, from, over)) {
    const had = from && dials?.find(({ object }) => object === over.id)
    const words = had
      ? [
          `${over.id} must be at ${positionsOf(over)?.names[had.stop]}. Click again for the next.`,
          'Then click another dial, or what they open.',
        ]
      : [`Put ${over.id} in a combination`]
    return { words, refused: false }
  }
  if (over.id === from?.id) return { words: [`Now click what ${from.id} acts on.`], refused: false }
  const level = editor.level
  if (!from) {
    const fault = findSourceFault(level, over)
    return { words: [fault ?? `Start a wire at ${over.id}`], refused: fault !== undefined }
  }
  const connection = connect(level, from, over, dials)
  return 'refusal' in connection
    ? { words: [connection.refusal], refused: true }
    : { words: connection.sentences, refused: false }
}

/** A thing seen through a volume comes before the volume, and a volume before plain scenery. */
function partUnder(viewport: Viewport, { x, y }: Pointer): Placed | undefined {
  const level = viewport.editor.level
  let volume: Placed | undefined
  let scenery: Placed | undefined
  for (const [right, down] of NEAR) {
    for (const { drawn } of viewport.pickAll(viewport.rayAt(x + right, y + down))) {
      if (traitsOf(drawn.placed.object.role).cuts) continue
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

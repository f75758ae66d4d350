import { Box2, Vector2, Vector3 } from 'three'
import { lineageOf, withDescendants } from '../../../../core/level/structure.ts'
import type { Editor } from '../../document/editor.ts'
import { LAYERS } from '../layers.ts'
import type { Drawn } from '../level/level-view.ts'
import type { PickHit } from '../picking.ts'
import { showMarkers, showVolumes } from '../view-settings.ts'
import type { Viewport } from '../viewport.ts'
import { cornersOf, isLocked } from './selection-frame.ts'
import { CLICK_SLOP, type Drag } from './session.ts'
import { pixelsApart } from './sketch/marks.ts'
import type { Pointer } from './tool.ts'

/** Something that a click could select, and where the pointer meets it. */
interface Candidate {
  id: string
  hit: PickHit
}

/** Turns clicks into selections. It remembers the last one, so that the next at that spot goes deeper. */
export class Clicks {
  readonly #viewport: Viewport
  readonly #editor: Editor
  #last: { at: Pointer; candidates: Candidate[]; index: number; selection: readonly string[] } | undefined
  #beforeLast: Candidate | undefined

  constructor(viewport: Viewport) {
    this.#viewport = viewport
    this.#editor = viewport.editor
  }

  click(pointer: Pointer): void {
    const again = this.#repeatedAt(pointer)
    const candidates = again?.candidates ?? this.#candidatesAt(pointer)
    const index = again ? (again.index + 1) % candidates.length : 0
    const id = candidates.at(index)?.id
    this.#beforeLast = again?.candidates[again.index]
    this.#last = undefined
    if (pointer.shift || pointer.ctrl) {
      if (candidates.length > 0) this.#editor.toggleSelected(candidates[0].id)
    } else {
      this.#editor.select(id === undefined ? [] : [id])
      if (id !== undefined) this.#last = { at: pointer, candidates, index, selection: this.#editor.selection }
    }
  }

  /** Goes one step into the group that the first of the two clicks took. */
  doubleClick(): void {
    if (!this.#beforeLast) return
    const { id, hit } = this.#beforeLast
    const lineage = lineageOf(this.#editor.level, hit.drawn.placed.owner).map((object) => object.id)
    const depth = lineage.indexOf(id)
    if (depth > 0) this.#editor.select([lineage[depth - 1]])
  }

  /** Where the pointer has hold of the selection, if it is in front or was just clicked through to. */
  holdAt(pointer: Pointer): PickHit | undefined {
    const again = this.#repeatedAt(pointer)
    const hit = (again?.candidates[again.index] ?? this.#candidatesAt(pointer).at(0))?.hit
    const lineage = lineageOf(this.#editor.level, hit?.drawn.placed.owner)
    return lineage.some(({ id }) => this.#editor.selection.includes(id)) ? hit : undefined
  }

  #repeatedAt(pointer: Pointer): { candidates: Candidate[]; index: number } | undefined {
    const last = this.#last
    if (last?.selection !== this.#editor.selection || pixelsApart(last.at, pointer) > CLICK_SLOP)
      return undefined
    const isSameView = this.#viewport.rayAt(last.at.x, last.at.y).equals(last.at.ray)
    const hasMoved = last.candidates.some(
      ({ hit: { drawn } }) => this.#viewport.level.find(drawn.placed.id) !== drawn,
    )
    return isSameView && !hasMoved ? last : undefined
  }

  #candidatesAt({ ray }: Pointer): Candidate[] {
    const hits = this.#viewport.pickAll(ray, ({ placed }) => !isLocked(this.#editor, placed.owner))
    const targetOf = targetFinder(this.#editor)
    const candidates = new Map<string, Candidate>()
    for (const hit of throughVolumes(hits)) {
      const id = targetOf(hit.drawn.placed.owner)
      if (!candidates.has(id)) candidates.set(id, { id, hit })
    }
    return [...candidates.values()]
  }
}

/** A see-through thing gives way to something smaller that shows in or behind it, but not to the floor. */
function throughVolumes(hits: PickHit[]): PickHit[] {
  const sizeOf = ({ drawn }: PickHit): number => drawn.box.getSize(new Vector3()).length()
  if (hits.at(0)?.isSign) return hits
  const opaque = hits.findIndex(({ drawn }) => drawn.look.kind !== 'ghost')
  const inSight = opaque < 0 ? hits.length : opaque + 1
  return [...hits.slice(0, inSight).sort((a, b) => sizeOf(a) - sizeOf(b)), ...hits.slice(inSight)]
}

/** An object stands for its outermost group, short of the groups that the selection is already inside. */
function targetFinder(editor: Editor): (owner: string) => string {
  const level = editor.level
  const entered = new Set(editor.selection.flatMap((id) => lineageOf(level, id).slice(1)))
  return (owner) => lineageOf(level, owner).findLast((object) => !entered.has(object))?.id ?? owner
}

/** Draws a rectangle over the view, and gives `take` its far corner. */
export function marqueeDrag(viewport: Viewport, from: Pointer, take: (to: Pointer) => void): Drag {
  let to = from
  return {
    move: (pointer) => void (to = pointer),
    end: () => void take(to),
    cancel: () => undefined,
    marks() {
      const corners = [
        [from.x, from.y],
        [to.x, from.y],
        [to.x, to.y],
        [from.x, to.y],
      ]
      return [{ kind: 'area', points: corners.map(([x, y]) => viewport.rayAt(x, y).recast(1).origin) }]
    },
  }
}

/** The objects and groups that lie wholly within a rectangle of the view. */
export function enclosedBy(viewport: Viewport, from: Pointer, to: Pointer): string[] {
  const rectangle = new Box2().setFromPoints([new Vector2(from.x, from.y), new Vector2(to.x, to.y)])
  const isInside = ({ localBox, matrix }: Drawn): boolean =>
    cornersOf(localBox).every((corner) => {
      const at = viewport.toScreen(corner.applyMatrix4(matrix))
      return at !== undefined && rectangle.containsPoint(at)
    })
  return targetsInSight(viewport).filter((id) => shownParts(viewport, id).every(isInside))
}

/** All that clicks could select, were nothing in the way. */
export function targetsInSight(viewport: Viewport): string[] {
  const { editor } = viewport
  const owners = [...viewport.level.drawn].filter(
    ([id, parts]) => parts.some((part) => isShown(viewport, part)) && !isLocked(editor, id),
  )
  const targetOf = targetFinder(editor)
  return [...new Set(owners.map(([id]) => targetOf(id)))]
}

function shownParts(viewport: Viewport, id: string): Drawn[] {
  const all = [...withDescendants(viewport.editor.level, [id])]
  return all
    .flatMap((member) => viewport.level.drawn.get(member) ?? [])
    .filter((part) => isShown(viewport, part))
}

function isShown(viewport: Viewport, drawn: Drawn): boolean {
  const { visible, look, box } = drawn
  const isOn = (layer: number): boolean =>
    (layer !== LAYERS.volumes || showVolumes.get()) && (layer !== LAYERS.editing || showMarkers.get())
  const { section = Infinity } = viewport.store.getState()
  const isInView = viewport.drawing?.shows(drawn) ?? box.min.y <= section
  return visible && isInView && look.pieces.some(({ layer }) => isOn(layer))
}

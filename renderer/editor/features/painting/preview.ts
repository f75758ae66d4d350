import type { CellSet } from '../../../../core/level/painting/cell-set.ts'
import type { Floor, FloorCell } from '../../../../core/level/painting/floor.ts'
import type { Pointer } from '../../viewport/tools/tool.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { letGrow } from './coats.ts'
import { FloorTiles } from './floor-tiles.ts'
import { colourOf, jobAt, type Job } from './paint-job.ts'
import { brushRadius, paintChoice } from './paint-settings.ts'

/** Before a click, a fill shows no more cells than this, so that hovering stays light. */
const MOST_PREVIEWED = 12_000

/** Shows what the latest job would cover. An earlier one that is still at work is no longer heard. */
export class Preview {
  readonly #viewport: Viewport
  readonly #tiles = new FloorTiles()
  #turn = 0
  #hovered: { view: string; state: string; job: Job } | undefined

  constructor(viewport: Viewport) {
    this.#viewport = viewport
    viewport.scene.add(this.#tiles)
  }

  /** Gives a way to draw, which does nothing once something else has taken over. */
  claim(job: Job): (floor: Floor, covered: CellSet<FloorCell>) => void {
    const turn = ++this.#turn
    return (floor, { cells }) => {
      if (turn !== this.#turn) return
      this.#tiles.show(floor, cells, colourOf(job), !job.erasing)
      this.#viewport.redraw()
    }
  }

  async hover(pointer: Pointer, erasing: boolean): Promise<void> {
    const state = JSON.stringify([
      this.#viewport.level.revision,
      paintChoice.of(this.#viewport.editor).getState(),
      erasing,
    ])
    const view = JSON.stringify([state, pointer.ray, brushRadius()])
    const last = this.#hovered
    if (view === last?.view) return
    // A fill is kept, since it is the same from anywhere on its floor.
    const isSameFill =
      state === last?.state && paintChoice.of(this.#viewport.editor).getState().method === 'fill'
    const job = isSameFill ? last.job : jobAt(this.#viewport, pointer, erasing)
    this.#hovered = { view, state, job }
    const draw = this.claim(job)
    const turn = this.#turn
    const { floor, coat } = await job.ready
    if (turn !== this.#turn) return
    const covered = coat.cover(pointer)
    await letGrow(
      coat,
      () => turn === this.#turn && covered.cells.length < MOST_PREVIEWED,
      () => draw(floor, covered),
    )
    draw(floor, covered)
  }

  hide(): void {
    this.#turn++
    this.#hovered = undefined
    if (this.#tiles.visible) this.#viewport.redraw()
    this.#tiles.visible = false
  }

  dispose(): void {
    this.hide()
    this.#tiles.removeFromParent().dispose()
  }
}

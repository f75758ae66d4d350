import { WALKER_STATE_SIZE } from '../../collision/walker.ts'
import { columnsOf, resized, resizedColumns, type Columns } from './columns.ts'
import { Lists } from './lists.ts'
import type { MoveMaker } from './move-maker.ts'
import { MOVE_COLUMNS, SPOT, writeMove, type Move } from './move.ts'

const TRIAL_COLUMNS = {
  ...MOVE_COLUMNS,
  /** Which of the batch's tasks it was made for. */
  task: Uint16Array,
  /** 0 if it came to a stop on the ground. */
  ending: Int32Array,
  /** 1 if it could be walked back the same way. */
  gentle: Uint8Array,
  low: Uint8Array,
  ticks: Int32Array,
  metAt: Int32Array,
  crossedAt: Int32Array,
  // These three are places in `lists`.
  met: Int32Array,
  crossing: Int32Array,
  inside: Int32Array,
  spot: Uint8Array,
  facing: Uint16Array,
  object: Int32Array,
  support: Int32Array,
}

/** Moves that were made, and how each went. See `TrialBody` and `MoveMaker` for what the fields mean. */
export interface Trials {
  count: number
  columns: Columns<typeof TRIAL_COLUMNS>
  /** The walker's state at the end of each. */
  bodies: Float64Array
  lists: (readonly number[])[]
}

export class TrialLog {
  private count = 0
  private columns = columnsOf(TRIAL_COLUMNS, 64)
  private bodies = new Float64Array(64 * WALKER_STATE_SIZE)
  private lists = new Lists()

  /** Notes the move that has just been made. */
  add(task: number, move: Move, maker: MoveMaker): void {
    if (this.count === this.columns.task.length) {
      this.columns = resizedColumns(this.columns, 2 * this.count)
      this.bodies = resized(this.bodies, 2 * this.count * WALKER_STATE_SIZE)
    }
    const { columns, lists } = this
    const { body, spot, steering } = maker
    const row = this.count++
    writeMove(columns, row, move)
    columns.task[row] = task
    columns.ending[row] = body.ending
    columns.gentle[row] =
      body.ending === 0 && spot === SPOT.lattice && steering.gentle && !body.wasLow ? 1 : 0
    columns.low[row] = Number(body.wasLow)
    columns.ticks[row] = body.ticks
    columns.metAt[row] = body.metAt
    columns.crossedAt[row] = body.crossedAt
    columns.met[row] = lists.numberOf(body.met)
    columns.crossing[row] = lists.numberOf(body.crossing)
    columns.inside[row] = lists.numberOf(body.inside)
    columns.spot[row] = spot
    columns.facing[row] = maker.facing
    columns.object[row] = maker.object
    columns.support[row] = body.walker.groundObject
    body.walker.saveState(this.bodies, row * WALKER_STATE_SIZE)
  }

  /** The log is then empty. */
  take(): Trials {
    const { count, columns, bodies, lists } = this
    this.count = 0
    this.lists = new Lists()
    return {
      count,
      columns: resizedColumns(columns, count),
      bodies: bodies.slice(0, count * WALKER_STATE_SIZE),
      lists: lists.all,
    }
  }
}

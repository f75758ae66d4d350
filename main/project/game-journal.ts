import { randomUUID } from 'node:crypto'
import pLimit from 'p-limit'
import type { GameWork, Journal, LevelJournal, LevelWork } from './journal.ts'

/** The unsaved work of a game and of its levels. It is one entry, so that a crash leaves them in step. */
export class GameJournal {
  readonly journal: Journal
  /** By their path in the game. */
  readonly levels: Map<string, LevelWork>
  private readonly gameWork: () => Omit<GameWork, 'levels'>
  private readonly inTurn = pLimit(1)

  constructor(journal: Journal, gameWork: () => Omit<GameWork, 'levels'>, levels: GameWork['levels'] = []) {
    this.journal = journal
    this.gameWork = gameWork
    this.levels = new Map(levels)
  }

  write(): Promise<void> {
    return this.inTurn(() => {
      const work = { ...this.gameWork(), levels: [...this.levels] }
      return work.isUnsaved || work.levels.length > 0 ? this.journal.write(work) : this.journal.clear()
    })
  }

  discard(): Promise<void> {
    return this.inTurn(() => this.journal.clear())
  }

  partFor(level: string): LevelJournal {
    return {
      id: randomUUID(),
      scratchFolder: this.journal.scratchFolder,
      claim: () => this.journal.claim(),
      readLevel: () => {
        const work = this.levels.get(level)
        return work ? Promise.resolve(work) : Promise.reject(new Error(`${level} has no unsaved work.`))
      },
      write: (work) => {
        this.levels.set(level, work)
        return this.write()
      },
      clear: async () => (this.levels.delete(level) ? this.write() : undefined),
      release: () => Promise.resolve(),
    }
  }
}

import { createStore } from '../../ui/store.ts'

export interface LogLine {
  level: 'log' | 'error'
  message: string
  /** The script that it comes from, and where in it. */
  file?: string
  line?: number
}

export interface LogEntry extends LogLine {
  key: number
  /** How many times in a row it came. */
  count: number
}

export const MOST_ENTRIES = 500

/** What scripts wrote in the last walk, and how they or the wires failed. */
export class Log {
  readonly store = createStore<{ entries: LogEntry[]; dropped: number }>({ entries: [], dropped: 0 })
  #nextKey = 0

  append(added: LogLine): void {
    this.store.setState(({ entries, dropped }) => {
      const last = entries.at(-1)
      if (last && isRepeat(last, added))
        return { entries: entries.with(-1, { ...last, count: last.count + 1 }) }
      const longer = [...entries, { ...added, key: this.#nextKey++, count: 1 }]
      if (longer.length <= MOST_ENTRIES) return { entries: longer }
      // A flood of logs must not wash away the error that explains it.
      const oldestLog = entries.findIndex(({ level }) => level === 'log')
      return { entries: longer.toSpliced(Math.max(0, oldestLog), 1), dropped: dropped + 1 }
    })
  }

  clear(): void {
    this.store.setState({ entries: [], dropped: 0 })
  }
}

function isRepeat(a: LogLine, b: LogLine): boolean {
  return a.level === b.level && a.message === b.message && a.file === b.file && a.line === b.line
}

import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import pLimit from 'p-limit'
import { z } from 'zod'
import { userFolder } from '../files/user-folders.ts'
import { writeAtomically } from '../files/write-atomically.ts'

export interface UserStore<T> {
  read: () => Promise<T>
  update: (change: (value: T) => T) => Promise<void>
}

/**
 * One small file of the user's settings. It is read afresh each time, as two editors may share it,
 * and a damaged one counts as empty: settings are never a reason not to start.
 */
export function userStore<T>(name: string, schema: z.ZodType<T>, empty: T): UserStore<T> {
  const stored = z.object({ version: z.literal(1), value: schema })
  const file = (): string => join(userFolder('config'), `${name}.json`)
  const inTurn = pLimit(1)
  const load = (): Promise<T> =>
    readFile(file(), 'utf8')
      .then((text) => stored.parse(JSON.parse(text)).value)
      .catch(() => empty)
  return {
    read: () => inTurn(load),
    update: (change) =>
      inTurn(async () => {
        const value = change(await load())
        await writeAtomically(file(), `${JSON.stringify({ version: 1, value }, null, 2)}\n`)
      }),
  }
}

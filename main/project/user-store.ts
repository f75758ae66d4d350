import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { getNodeValue, parseTree, type ParseError } from 'jsonc-parser'
import pLimit from 'p-limit'
import { z } from 'zod'
import { decodeText } from '../../core/level/decode-text.ts'
import { userFolder } from '../files/user-folders.ts'
import { writeAtomically } from '../files/write-atomically.ts'

export interface UserStore<T> {
  read: () => Promise<T>
  update: (change: (value: T) => T) => Promise<void>
}

/**
 * One small file of the user's settings. It is read afresh each time, as two editors may share it. Settings are
 * never a reason not to start: of a damaged file, what can be read is used, and a copy is kept before it is replaced.
 */
export function userStore<T>(name: string, schema: z.ZodType<T>, empty: T): UserStore<T> {
  const stored = z.object({ version: z.literal(1), value: schema })
  const file = (): string => join(userFolder('config'), `${name}.json`)
  const inTurn = pLimit(1)

  async function load(): Promise<{ value: T; damaged?: Uint8Array }> {
    const bytes = await readFile(file()).catch(() => undefined)
    if (!bytes?.length) return { value: empty }
    const errors: ParseError[] = []
    // The library's own `parse` loses a key named "__proto__".
    const tree = parseTree(decodeText(bytes), errors, { allowTrailingComma: true })
    const { data } = stored.safeParse(tree && getNodeValue(tree))
    return { value: data ? data.value : empty, damaged: data && errors.length === 0 ? undefined : bytes }
  }

  return {
    read: async () => (await inTurn(load)).value,
    update: (change) =>
      inTurn(async () => {
        const { value, damaged } = await load()
        if (damaged) {
          await writeAtomically(`${file()}.unread`, damaged)
          console.error(`${file()} could not all be read. It is kept as ${name}.json.unread.`)
        }
        await writeAtomically(file(), `${JSON.stringify({ version: 1, value: change(value) }, null, 2)}\n`)
      }),
  }
}

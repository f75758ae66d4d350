import { createRequire } from 'node:module'

/** Something in the library's memory, which is freed by hand. */
interface Held {
  delete(): void
}

interface FileList extends Held {
  AddFile(name: string, content: Uint8Array): void
}

interface Result extends Held {
  IsSuccess(): boolean
  GetFile(index: number): Held & { GetContent(): Uint8Array }
}

/** As much of assimpjs as is used. It comes with no types. */
export interface Assimp {
  FileList: new () => FileList
  ConvertFileList(files: FileList, format: 'glb2'): Result
}

type Load = (settings: Record<'print' | 'printErr', () => void>) => Promise<Assimp>

/** Left alone, the library prints to standard output, and rethrows every unhandled error of the process. */
export function loadAssimp(): Promise<Assimp> {
  const load = createRequire(import.meta.url)('assimpjs') as Load
  const events: NodeJS.EventEmitter = process
  const before = ['uncaughtException', 'unhandledRejection'].map((name) => ({
    name,
    count: events.listenerCount(name),
  }))
  const quiet = (): void => undefined
  const loading = load({ print: quiet, printErr: quiet })
  for (const { name, count } of before) {
    for (const added of events.listeners(name).slice(count)) events.off(name, added as () => void)
  }
  return loading
}

import { request } from './connection.ts'

export async function readPickedFile(path: string): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await (await request('picked', { path })).arrayBuffer())
}

/** Atomically, to a path from `pickSavePath`. */
export async function writePickedFile(
  path: string,
  content: string | Blob | Uint8Array<ArrayBuffer>,
): Promise<void> {
  await request('picked', { path }, { method: 'PUT', body: content })
}

import { mkdir, stat } from 'node:fs/promises'

/** With its parents. On Windows `mkdir` refuses a drive's root, although that is there. */
export async function makeFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true }).catch(async (error) => {
    if (!(await stat(folder).catch(() => undefined))?.isDirectory()) throw error
  })
}

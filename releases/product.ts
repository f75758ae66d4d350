import type { loadPackage } from '../core/package/runtime.ts'

/** Foothold as its users reach it: a release's build when that is recorded, today's source when it is tested. */
export interface Product {
  loadPackage: typeof loadPackage
  /** The file that declares each library's exports. */
  types: Record<'runtime' | 'collision', string>
  /** Runs a command, and gives its standard output. */
  command: (...words: string[]) => Promise<string>
  /** Asks the back end, by a path below its address. */
  request: (path: string, init?: RequestInit) => Promise<Response>
}

/** Calls a route as the page does. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- Today's types must not decide what a release gave.
export async function call({ request }: Product, route: string, input?: unknown): Promise<any> {
  const response = await request(`api/call/${route}`, { method: 'POST', body: JSON.stringify({ input }) })
  const { output, message } = await response.json()
  if (!response.ok) throw new Error(`${route}: ${message}`)
  return output
}

/** Opens a level in the editor's back end and saves it again. Gives the level as it was opened. */
export async function openAndSave(product: Product, path: string): Promise<unknown> {
  await call(product, 'picker.choose', { paths: [path], permission: 'read' })
  const { project, document } = await call(product, 'level.open', { path })
  await call(product, 'level.save', { projectId: project.id, document })
  await call(product, 'level.close', { projectId: project.id })
  return document.level
}

import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, join } from 'node:path'
import type { Scratch } from './fixture.ts'
import { CLI } from './launch.ts'

const SUB_PATH = '/games/42/my%20level/'
/** Like many a host, it has never heard of WebAssembly. */
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' }

export function foothold(scratch: Scratch, ...words: string[]) {
  const env = { ...process.env, FOOTHOLD_HOME: scratch.path('home') }
  return spawnSync(process.execPath, [CLI, ...words], { cwd: scratch.path(), env, encoding: 'utf8' })
}

/** The plainest of file hosts: a folder under a sub-path, with no header but the type. */
export async function serveSite(folder: string) {
  const misses: string[] = []
  const server = createServer(async ({ url = '' }, response) => {
    const path = url.startsWith(SUB_PATH) ? url.slice(SUB_PATH.length) || 'index.html' : undefined
    const content = path && (await readFile(join(folder, path)).catch(() => undefined))
    if (!content) misses.push(url)
    response.writeHead(content ? 200 : 404, {
      'content-type': TYPES[extname(path ?? '')] ?? 'application/octet-stream',
    })
    response.end(content)
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`, misses }
}

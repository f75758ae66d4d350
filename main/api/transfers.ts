import { join } from 'node:path'
import type { Context, Hono } from 'hono'
import { InputError } from '../../core/level/input-error.ts'
import { writeAtomically } from '../files/write-atomically.ts'
import { visualFile } from '../import/visual-file.ts'
import { colliderRequest, job as colliderJob } from '../jobs/kinds/collider.ts'
import { isMedia } from '../project/copy-media.ts'
import { pathBelow } from '../project/project-files.ts'
import type { DropFolder } from './drop-folder.ts'
import type { RouteContext } from './route.ts'
import { fileResponse } from './serve-file.ts'

/** The routes that carry bytes, where the rest carry JSON. */
export function addTransfers(
  app: Hono,
  contextOf: (c: Context) => Promise<RouteContext>,
  drops: DropFolder,
): void {
  const query = (c: Context, name: string): string => c.req.query(name) ?? ''

  app.get('/api/visual', (c) => fileResponse(visualFile(query(c, 'key'))))

  // The number of coordinates and the coordinates, as doubles, and then the indices.
  app.get('/api/collider', async (c) => {
    const { runner } = await contextOf(c)
    const { positions, indices } = await runner.run(colliderJob, colliderRequest.parse(c.req.query()))
    const body = new ArrayBuffer(8 + positions.length * 8 + indices.byteLength)
    const doubles = new Float64Array(body, 0, 1 + positions.length)
    doubles[0] = positions.length
    doubles.set(positions, 1)
    new Uint32Array(body, doubles.byteLength).set(indices)
    return c.body(body)
  })

  app.get('/api/project-file', async (c) => {
    const path = query(c, 'path')
    if (!isMedia(path)) throw new InputError(path, 'this is not an image or a sound.')
    const level = (await contextOf(c)).workspace.levelOf(query(c, 'project'))
    await level.watch.watch(path)
    return fileResponse(pathBelow(level.folder, path))
  })

  app.get('/api/picked', async (c) => {
    const response = await fileResponse((await contextOf(c)).workspace.readable(query(c, 'path')))
    // Whatever it is, it must not load as a script or a page of ours.
    if (response.ok) response.headers.set('content-type', 'application/octet-stream')
    return response
  })

  app.put('/api/picked', async (c) => {
    const file = (await contextOf(c)).workspace.writable(query(c, 'path'))
    await writeAtomically(file, new Uint8Array(await c.req.arrayBuffer()))
    return c.json({})
  })

  // Answers with the path of the file, or of the dropped folder that it is in.
  app.put('/api/dropped', async (c) => {
    const { grants } = await contextOf(c)
    const path = query(c, 'path')
    const root = await drops.store(
      query(c, 'drop'),
      path,
      (c.req.raw.body as AsyncIterable<Uint8Array> | null) ?? '',
    )
    return c.json({ path: grants.add(join(root, path.split('/')[0]), 'read') })
  })
}

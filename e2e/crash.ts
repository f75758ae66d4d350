import assert from 'node:assert/strict'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { formatLevel } from '../core/level/file/format-level.ts'
import type { LevelDocument } from '../core/level/patch.ts'
import { emptyLevel } from '../core/level/schema/level.ts'
import type { RouteName, RouteTypes } from '../main/api/routes.ts'
import { serveEditor } from './launch.ts'

/** Large, so that much of the time goes in writing. Every part says which version it is. */
function version(number: number): LevelDocument {
  const objects = Array.from({ length: 300 }, (_, at) => ({ id: `${number}-${at}`.padEnd(200, '.') }))
  return {
    level: { ...emptyLevel(String(number)), scripts: ['a.ts'], objects },
    scripts: { 'a.ts': `// ${number}\n`.repeat(20_000) },
  }
}

function caller(url: string) {
  return async <Name extends RouteName>(
    route: Name,
    input: RouteTypes[Name]['input'],
  ): Promise<RouteTypes[Name]['output']> => {
    const response = await fetch(`${url}api/call/${route}`, {
      method: 'POST',
      body: JSON.stringify({ input }),
    })
    const answer = (await response.json()) as { output: RouteTypes[Name]['output']; message?: string }
    assert.ok(response.ok, answer.message)
    return answer.output
  }
}

/**
 * Edits and saves a level as fast as the back end will go, and kills it this long after the first save.
 * Throws if a file is damaged, or if anything that was acknowledged is lost. Gives what it was killed during.
 */
export async function killDuringWork(folder: string, milliseconds: number): Promise<'edit' | 'save'> {
  const [path, script, home] = ['a.level.json', 'a.ts', 'home'].map((name) => join(folder, name))
  mkdirSync(folder, { recursive: true })
  writeFileSync(path, formatLevel(version(0).level))
  writeFileSync(script, version(0).scripts['a.ts'])

  const doomed = await serveEditor(home, path)
  let call = caller(doomed.url)
  let [edited, saved] = [0, 0]
  let doing: 'edit' | 'save' = 'edit'
  try {
    const projectId = (await call('level.open', { path })).project.id
    for (;;) {
      doing = 'edit'
      await call('level.journal', { projectId, document: version(edited + 1) })
      edited++
      doing = 'save'
      assert.equal((await call('level.save', { projectId, document: version(edited) })).status, 'saved')
      if (saved === 0) setTimeout(() => void doomed.stop('SIGKILL'), milliseconds)
      saved = edited
    }
  } catch (error) {
    await doomed.stop('SIGKILL')
    if (error instanceof assert.AssertionError || saved === 0) throw error
  }

  const isWholeVersion = (file: string, textOf: (document: LevelDocument) => string): boolean =>
    [saved, saved + 1].some((number) => readFileSync(file, 'utf8') === textOf(version(number)))
  assert.ok(
    isWholeVersion(path, ({ level }) => formatLevel(level)),
    'The level is damaged.',
  )
  assert.ok(
    isWholeVersion(script, ({ scripts }) => scripts['a.ts']),
    'The script is damaged.',
  )

  const next = await serveEditor(home, path)
  try {
    call = caller(next.url)
    const [work] = await call('unsaved.list', undefined)
    const opened = await (work ? call('unsaved.restore', work) : call('level.open', { path }))
    assert.ok('document' in opened)
    const { document } = opened
    assert.ok(Number(document.level.name) >= edited, 'An edit was lost.')
    assert.deepEqual(document, version(Number(document.level.name)))
  } finally {
    await next.stop()
  }
  return doing
}

import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { declaredNames } from './declared-names.ts'
import { call, openAndSave, type Product } from './product.ts'

/** Each lists the names of one public surface. `project` is a copy of a release's project, and is written to. */
export const SURFACES: Record<string, (product: Product, project: string) => Promise<string[]>> = {
  runtime: async ({ types }) => declaredNames(types.runtime),
  collision: async ({ types }) => declaredNames(types.collision),
  scripts: async (product, project) => {
    await openAndSave(product, join(project, 'workshop.level.json'))
    // The ids belong to the level, and their number would drown the rest.
    return declaredNames(join(project, 'foothold.d.ts')).map((name) => name.replace(/: ".*"$/, ': an id'))
  },
  flags: flagsOf,
  json: printedFields,
  routes: routeFields,
}

/** Such as `check.findings[].kind: string`. A level is left out: whole ones are compared elsewhere. */
function fieldsOf(value: unknown, path: string): string[] {
  if (value === null || value === undefined || path.endsWith('.document')) return [path]
  if (Array.isArray(value)) return [path, ...value.flatMap((each) => fieldsOf(each, `${path}[]`))]
  if (typeof value !== 'object') return [path, `${path}: ${typeof value}`]
  return [path, ...Object.entries(value).flatMap(([key, each]) => fieldsOf(each, `${path}.${key}`))]
}

async function flagsOf({ command }: Product): Promise<string[]> {
  const listed = (await command('--help')).split('Commands:')[1].matchAll(/^ {2}(?!help)(\w+)/gm)
  const names: string[] = []
  for (const name of ['', ...[...listed].map(([, word]) => word)]) {
    const help = await command(...(name ? [name] : []), '--help')
    for (const [, short, long, value] of help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( <)?/gm))
      names.push(
        ...[short, long].filter(Boolean).map((flag) => `${name} ${flag}${value ? ' VALUE' : ''}`.trim()),
      )
  }
  return names
}

async function printedFields({ command }: Product, project: string): Promise<string[]> {
  const [sound, leaky, mesh, made, packed, replay] =
    'sound.level.json leaky.level.json assets/wedge.obj made.level.json sound.foothold win.json'
      .split(' ')
      .map((name) => join(project, name))
  const names: string[] = []
  async function run(label: string, ...words: string[]): Promise<Record<string, unknown>> {
    const printed = JSON.parse(await command(...words, '--json'))
    names.push(...fieldsOf(printed, label))
    return printed
  }
  await run('inspect', 'inspect', mesh)
  await run('new', 'new', made)
  writeFileSync(replay, JSON.stringify((await run('check', 'check', sound)).walkthrough))
  await run('check', 'check', leaky)
  await run('check-several', 'check', sound, join(project, 'missing.level.json'))
  await run('replay', 'replay', sound, replay)
  await run('export', 'export', leaky, '-o', packed)
  await run('export', 'export', sound, '-o', packed)
  await run('verify', 'verify', packed)
  return names
}

async function routeFields(product: Product, project: string): Promise<string[]> {
  const names: string[] = []
  const ask: (route: string, input?: unknown) => ReturnType<typeof call> = async (route, input) => {
    const output = await call(product, route, input)
    names.push(...fieldsOf(output, route))
    return output
  }
  async function transfer(method: string, route: string, query: Record<string, string>): Promise<void> {
    const body = method === 'PUT' ? 'text' : undefined
    const { status } = await product.request(`api/${route}?${new URLSearchParams(query)}`, { method, body })
    names.push(`${method} ${route}: ${status}`)
  }
  let after = 0
  async function job(kind: string, input: unknown): ReturnType<typeof call> {
    await ask('job.start', { id: kind, kind, input })
    for (;;)
      for (const { serial, detail } of await (await product.request(`api/events?after=${after}`)).json()) {
        after = serial
        if (detail.id !== kind || !['done', 'failed'].includes(detail.news.type)) continue
        names.push(...fieldsOf(detail.news, `job ${kind}`).filter((name) => !/\.(extras|level)\./.test(name)))
        return detail.news.result
      }
  }

  const [path, mesh, copy, to] = [
    'sound.level.json',
    'assets/wedge.obj',
    'copy.level.json',
    'copy.foothold',
  ].map((name) => join(project, name))
  await ask('picker.list', { folder: project })
  await ask('picker.find', { folder: project, typed: 'assets' })
  await ask('picker.makeFolder', { parent: project, name: 'more' })
  await ask('picker.choose', { paths: [path, mesh, to], permission: 'read' })
  await ask('picker.choose', { paths: [copy, to], permission: 'write' })
  await ask('settings.write', { key: 'theme', value: 'light' })
  await call(product, 'settings.read')
  const { project: opened, document } = await ask('level.open', { path })
  const projectId = opened.id
  await ask('start')
  await ask('level.journal', { projectId, document })
  await ask('level.save', { projectId, document: { ...document, level: { ...document.level, name: 'New' } } })
  await ask('backups.read', { path: (await ask('backups.list', { projectId }))[0].path })
  await ask('level.reload', { projectId })
  await ask('level.saveAs', { projectId, document, path: copy })
  await ask('project.files', { projectId })
  await ask('project.otherLevels', { projectId })
  await ask('project.readScripts', { projectId, paths: ['scripts/main.ts'] })
  await ask('recent.list')
  await ask('recent.clear')
  await job('find-meshes', { paths: [mesh] })
  await job('preview', { path: mesh, options: {} })
  const { key } = (await job('import', { projectId, source: 'assets/wedge.obj', options: {} })).info
  await job('check', { projectId, document })
  await job('export', {
    projectId,
    document,
    to,
    form: 'package',
    force: false,
    meshopt: false,
    project: true,
  })
  await ask('job.cancel', { id: 'export' })
  await transfer('GET', 'visual', { key })
  await transfer('GET', 'collider', { key, mode: 'hull' })
  await transfer('GET', 'project-file', { project: projectId, path: 'sounds/tick.wav' })
  await transfer('GET', 'picked', { path })
  await transfer('PUT', 'dropped', { drop: crypto.randomUUID(), path: 'note.txt' })

  const fresh = (await ask('level.new', { name: 'Fresh' })).project.id
  await job('open-package', { projectId: fresh, path: to })
  await job('copy-in', { projectId: fresh, path: mesh })
  await job('new-level', { projectId: fresh, path: mesh })
  await ask('project.copyFrom', { projectId: fresh, from: { projectId }, paths: ['sounds/tick.wav'] })
  await transfer('PUT', 'picked', { path: to })
  await ask('level.close', { projectId })
  const sample = await ask('samples.open', { id: (await ask('samples.list'))[0].id })

  // A new page is offered what the last one left unsaved.
  for (const id of [fresh, sample.project.id]) await ask('level.journal', { projectId: id, document })
  await product.request(`api/call/start?page=${crypto.randomUUID()}`, { method: 'POST', body: '{}' })
  const [first, second] = await ask('unsaved.list')
  await ask('unsaved.restore', { id: first.id })
  await ask('unsaved.discard', { id: second.id })
  return names
}

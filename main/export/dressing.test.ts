import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { Archive } from '../../core/package/archive.ts'
import { loadPackage } from '../../core/package/runtime.ts'
import { box } from '../../core/play/testing/levels.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { exportLevel } from './export-level.ts'
import { unpackProject } from './project-content.ts'
import { cell, modelOf, projectOf } from './testing/projects.ts'
import { boundsIn, readGltf } from './testing/readers.ts'
import { validateModel } from './validate-model.ts'

it('exports looks as valid geometry, with letters inside their sign and the pointer outside its dial', async () => {
  const text = 'Größe <b>8</b> ☀ 出'
  const level = cell([
    box('sign', [0, 2, 0], [2, 1, 0.1], { type: 'sign', text }, { scale: [-1, 1, 1] }),
    box('dial', [2, 1, 0], [0.5, 0.5, 0.1], { type: 'dial' }),
    box('crate', [-2, 0.5, 0], [1, 1, 1], { type: 'crate' }),
    box('ladder', [3, 1, 0], [0.7, 2, 0.2], { type: 'ladder' }, { material: { texture: 'brick.png' } }),
  ])
  const { glb } = await modelOf(projectOf(level))
  expect(await validateModel(glb)).toEqual({ errors: [], warnings: [] })
  const model = await readGltf(glb)
  const nodes = model.getRoot().listNodes()
  const lettering = nodes.find((node) => node.getName() === 'sign_text')!
  expect(lettering.getExtras()).toMatchObject({ lettering: { text } })
  const [letters] = lettering.listChildren()[0].getMesh()!.listPrimitives()
  expect(letters.getAttribute('POSITION')!.getCount()).toBeGreaterThan(300)
  expect(letters.getAttribute('NORMAL')!.getElement(0, [])[2]).toBe(1)
  expect(boundsIn(model, 'sign')).toEqual([-1, 1.5, -0.053, 1, 2.5, 0.053].map((at) => expect.closeTo(at, 4)))
  expect(nodes.find((node) => node.getExtras().fixedPartOf === 'dial')!.getParentNode()).toBeNull()
})

it("packs a note's picture once, for the game and for the editor", async () => {
  const project = projectOf(
    cell([box('map', [0, 1, 2], [0.3, 0.3, 0.1], { type: 'note', picture: 'brick.png' })]),
  )
  const to = join(scratchFolder(), 'level.foothold')
  await exportLevel({ ...project, form: 'package', threads: 1, to })
  const zip = readFileSync(to)
  const { pictures, manifest } = await loadPackage(zip)
  expect(Buffer.from(pictures.get('brick.png')!)).toEqual(readFileSync(join(project.folder, 'brick.png')))
  expect(Object.keys(manifest.files).filter((path) => path.endsWith('.png'))).toEqual(['pictures/brick.png'])
  const folder = scratchFolder()
  await unpackProject(new Archive(zip, to), folder)
  expect(existsSync(join(folder, 'brick.png'))).toBe(true)
})

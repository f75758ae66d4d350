import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { box, yard } from '../../../core/play/testing/levels.ts'
import { encodePng } from '../../import/images/png.ts'
import { bakeProject } from '../../project/bake-project.ts'
import { projectOf } from '../testing/projects.ts'
import { splitGlb, viewOf } from './glb-file.ts'
import { writeModel } from './write-model.ts'

const TWO_RED_PIXELS = Buffer.from('UklGRhwAAABXRUJQVlA4TA8AAAAvAQAAAAcQ/Y/+ByKi/wEA', 'base64')

async function exported(options: { keepWebp?: boolean }) {
  const walls = ['a', 'b'].map((id, at) =>
    box(id, [at * 2, 1, -4], [1, 2, 1], undefined, { material: { texture: 'red.webp', glow: at } }),
  )
  const { folder, document } = projectOf(yard(walls))
  writeFileSync(join(folder, 'red.webp'), TWO_RED_PIXELS)
  const glb = splitGlb(
    (await writeModel(folder, document.level, await bakeProject(folder, document), options)).glb,
  )
  const { images, textures, extensionsRequired } = glb.json
  return { images: images!.map(({ bufferView }) => viewOf(glb, bufferView)), textures, extensionsRequired }
}

it('a WebP texture goes out as a PNG that needs no extension', async () => {
  const red = encodePng({ width: 2, height: 1, rgba: Uint8Array.of(255, 0, 0, 255, 255, 0, 0, 255) })
  expect(await exported({})).toEqual({ images: [red], textures: [{ sampler: 0, source: 0 }] })
})

it('a WebP texture can be kept, to be small', async () => {
  expect(await exported({ keepWebp: true })).toEqual({
    images: [TWO_RED_PIXELS],
    textures: [{ sampler: 0, extensions: { EXT_texture_webp: { source: 0 } } }],
    extensionsRequired: ['EXT_texture_webp'],
  })
})

import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { unzipSync } from 'fflate'
import validator from 'gltf-validator'
import { describe, expect, it } from 'vitest'
import { Archive } from '../../core/package/archive.ts'
import { joinModel, placesOfBytes } from '../../core/package/join-model.ts'
import { loadPackage } from '../../core/package/runtime.ts'
import { rewrite } from '../../core/package/testing/packages.ts'
import { scratchFolder } from '../files/testing/folders.ts'
import { loadGame } from '../project/load-game.ts'
import { exportGame } from './export-game.ts'
import { splitGlb } from './model/glb-file.ts'
import { compressModel } from './model/compress.ts'
import { shareModels } from './model/share-models.ts'
import { unpackGame } from './project-content.ts'
import type { ExportChoices } from './run-export.ts'
import { gameFileOf, gate, passage, SAGA } from './testing/games.ts'
import { modelOf, WEDGE_FILES } from './testing/projects.ts'
import { validateModel } from './validate-model.ts'
import { verifyPackage } from './verify-package.ts'

async function run(file: string, choices: Partial<ExportChoices> = {}) {
  const { folder, game, levels } = await loadGame(file)
  const to = choices.to ?? join(scratchFolder(), 'saga.foothold')
  const documents = levels.map(({ own }) => own)
  return {
    ...(await exportGame({ folder, game, documents, form: 'package', threads: 1, ...choices, to })),
    to,
  }
}

const saga = gameFileOf()
const first = await run(saga)
const zip = readFileSync(first.to)
const archive = new Archive(zip, first.to)

describe('the export of a game', () => {
  it('is one package that verifies, with a walkthrough of the whole', async () => {
    expect(first).toMatchObject({ written: true, validated: true, errors: [], bytes: zip.length })
    expect(archive.manifest).toMatchObject({ version: 2, name: 'Saga', id: 'saga', simulation: 2 })
    expect(await verifyPackage(first.to)).toMatchObject({ ok: true, outcome: 'won', rechecked: false })
    const total = (sizes: { bytes: number }[]) => sizes.reduce((sum, { bytes }) => sum + bytes, 0)
    expect(total(first.sizes)).toBe(total(Object.values(archive.manifest.files)))
  })

  it('is won in the runtime, with what the first level gave', async () => {
    const pack = await loadPackage(zip)
    const game = await pack.createGame()
    const events = [...pack.walkthrough()].flatMap((controls) => game.step(controls))
    expect(events.flatMap((event) => (event.type === 'level' ? event.name : []))).toEqual(['Hall', 'Vault'])
    expect([game.won, game.level, game.variables.get('taken')]).toEqual([true, 2, 1])
    const { sounds } = await pack.loadLevel(2)
    expect(new TextDecoder().decode(sounds.get('bell.ogg'))).toBe('ding')
  })

  it('stores a texture and a sound once, and only the levels that use them load them', () => {
    const played = Object.entries(unzipSync(zip)).filter(([path]) => !path.startsWith('project'))
    const holders = (content: Uint8Array) =>
      played.flatMap(([path, bytes]) => (Buffer.from(bytes).includes(Buffer.from(content)) ? path : []))
    const [buffer, ...others] = holders(WEDGE_FILES['brick.png'])
    expect(others).toEqual([])
    expect(archive.levels.map(({ buffers }) => buffers.includes(buffer))).toEqual([true, false, true])
    expect(played.map(([path]) => path).filter((path) => path.endsWith('.ogg'))).toEqual(['sounds/bell.ogg'])
  })

  it('has models that are sound glTF, unzipped or joined', async () => {
    const files = unzipSync(zip)
    for (const [number, { folder }] of archive.levels.entries()) {
      expect((await validateModel(await archive.readModel(number))).errors).toEqual([])
      const { issues } = await validator.validateBytes(files[`${folder}level.gltf`], {
        externalResourceFunction: async (uri: string) => files[posix.join(folder, uri)],
      })
      expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([])
    }
  })

  it.each([false, true])('gives back every byte of each model (compressed: %s)', async (meshopt) => {
    const plain = await Promise.all((await loadGame(saga)).levels.map((level) => modelOf(level)))
    const models = meshopt ? await Promise.all(plain.map(compressModel)) : plain
    const contentOf = (glb: Uint8Array) => {
      const { json, binary } = splitGlb(glb)
      const views = placesOfBytes(json).map(({ buffer, byteOffset = 0, byteLength }) => [
        buffer,
        binary.toString('hex', byteOffset, byteOffset + byteLength),
      ])
      return { views, homes: json.bufferViews?.map(({ buffer }) => buffer), spare: json.buffers?.slice(1) }
    }
    const shared = shareModels(models)
    shared.models.forEach(({ gltf, buffers }, at) => {
      const joined = joinModel(
        gltf,
        buffers.map((file) => shared.buffers.get(file)!),
      )
      expect(contentOf(joined)).toEqual(contentOf(models[at].glb))
    })
  })

  it('opens as a project that exports to the same bytes', async () => {
    const folder = scratchFolder()
    const again = await run(join(folder, await unpackGame(archive, folder)))
    expect(readFileSync(again.to).equals(zip)).toBe(true)
  })

  it('is checked afresh as a whole if it was made on another version of the simulation', async () => {
    const old = await rewrite(zip, 'manifest.json', (manifest) => (manifest.simulation = 99))
    const file = join(scratchFolder({ 'old.foothold': old }), 'old.foothold')
    expect(await verifyPackage(file)).toMatchObject({ ok: true, rechecked: true, outcome: 'won' })
  })

  it('is refused when a level needs what the player may have left behind, unless it is forced', async () => {
    const porch = SAGA['porch.level.json']
    const file = gameFileOf({
      'porch.level.json': { ...porch, objects: porch.objects.filter(({ id }) => id !== 'gate') },
      'vault.level.json': passage(gate('key')),
    })
    const refused = await run(file)
    expect(refused).toMatchObject({ written: false, verdict: 'fail', failed: ['check'] })
    expect(refused.findings.map(({ kind }) => kind)).toContain('softlock')
    expect(existsSync(refused.to)).toBe(false)
    const forced = await run(file, { force: true })
    expect(await verifyPackage(forced.to)).toMatchObject({ ok: true, verdict: 'fail', validated: false })
  })

  it('writes a GLB for each level into a folder', async () => {
    const { to } = await run(saga, { form: 'glb', to: scratchFolder() })
    expect(readdirSync(to, { recursive: true }).map(String).sort()).toEqual([
      'deep',
      join('deep', 'vault.glb'),
      'hall.glb',
      'porch.glb',
    ])
    expect(splitGlb(readFileSync(join(to, 'hall.glb'))).json.scenes?.[0].name).toBe('Hall')
  })

  it.each(['saga.game.json', 'deep/vault.level.json', 'deep/brick.png'])(
    'never replaces %s',
    async (path) => {
      await expect(run(saga, { to: join(saga, '..', path) })).rejects.toThrow('cannot take its place')
    },
  )
})

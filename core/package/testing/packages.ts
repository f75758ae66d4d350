import { unzipSync, zipSync } from 'fflate'
import type { GameFile } from '../../level/game/schema.ts'
import type { Level } from '../../level/schema/level.ts'
import { bakeLevels } from '../../play/testing/games.ts'
import { box, play, yard } from '../../play/testing/levels.ts'
import { encodeCollision } from '../collision-file.ts'
import { FILES } from '../manifest.ts'
import { sha256 } from '../sha256.ts'
import { jsonBytes, writePackage } from '../write-package.ts'

const VAULT = yard(
  [
    box('key', [0, 1, -2], [0.2, 0.2, 0.2], { type: 'item', item: 'key' }),
    box('gate', [0, 1.25, -5], [2, 2.5, 0.2], { type: 'door', needs: 'key' }),
    box('exit', [0, 1, -9], [2, 2, 2], { type: 'goal' }),
  ],
  { variables: [{ id: 'taken', value: 0 }] },
)

const SCRIPTS = { 'count.ts': "on.pickUp('key', () => { variables.taken += 1 })" }

/** A package with a key, a door and a script, and a walkthrough that was played by hand. Its model is a stand-in. */
export async function vaultPackage() {
  const { baked, recorder, walkTo, use, wait } = await play(VAULT, SCRIPTS)
  walkTo(0, -1)
  use('key')
  walkTo(0, -4)
  use('gate')
  wait(1)
  walkTo(0, -9, 90)
  const walkthrough = recorder.replay()
  const { name, player } = baked.logic
  const lighting = { daylight: 1, sky: '#9db8d6' }
  return writePackage(
    { simulation: 1, name, player, lighting, verdict: 'pass', validated: true, accepted: [] },
    new Map([
      [FILES.model, Uint8Array.of(1, 2, 3)],
      [FILES.collision, encodeCollision(baked)],
      [FILES.logic, jsonBytes(baked.logic)],
      [FILES.report, jsonBytes({ verdict: 'pass', walkthrough })],
      [FILES.walkthrough, jsonBytes(walkthrough)],
      ['sounds/sounds/bell.ogg', Uint8Array.of(4, 5)],
    ]),
  )
}

type Files = Record<string, Uint8Array>

export function jsonIn(zip: Uint8Array, path: string) {
  return JSON.parse(new TextDecoder().decode(unzipSync(zip)[path]))
}

/** As a person would, with a zip tool. */
export function rezip(zip: Uint8Array, change: (files: Files) => unknown) {
  const files: Files = unzipSync(zip)
  change(files)
  return zipSync(files)
}

/** Changes one JSON file, and mends its hash in the manifest. */
export async function rewrite(
  zip: Uint8Array,
  path: string,
  change: (value: ReturnType<typeof jsonIn>) => unknown,
) {
  const value = jsonIn(zip, path)
  change(value)
  const bytes = jsonBytes(value)
  const manifest = jsonIn(zip, FILES.manifest)
  manifest.files[path] = { bytes: bytes.length, sha256: await sha256(bytes) }
  return rezip(zip, (files) =>
    Object.assign(files, { [FILES.manifest]: jsonBytes(manifest) }, { [path]: bytes }),
  )
}

/** A game's package, unchecked and with no models. `levels` are by path. */
export async function gamePackage(levels: Record<string, Level>, more: Partial<GameFile> = {}) {
  const { game, paths, baked } = await bakeLevels(levels, more)
  const lighting = { daylight: 1, sky: '#9db8d6' }
  const entries = baked.map(({ logic: { name, player } }, at) => {
    const folder = `levels/${at + 1}/`
    return { path: paths[at], name, player, lighting, folder, buffers: [], sounds: {}, pictures: {} }
  })
  const files = entries.flatMap(({ folder }, at): [string, Uint8Array][] => [
    [folder + FILES.sharedModel, jsonBytes({})],
    [folder + FILES.collision, encodeCollision(baked[at])],
    [folder + FILES.logic, jsonBytes(baked[at].logic)],
  ])
  const about = { name: game.name!, id: game.id, player: entries[0].player, lighting, levels: entries }
  return writePackage(
    { simulation: 2, ...about, verdict: 'undecided', validated: false, accepted: [] },
    new Map(files),
  )
}

import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { Archive } from '../../../core/package/archive.ts'
import { gamePackage } from '../../../core/package/testing/packages.ts'
import { loadPackage } from '../../../core/package/runtime.ts'
import { yard } from '../../../core/play/testing/levels.ts'
import { SaveSlot } from './save-slot.ts'
import { memoryStore, type Store } from './store.ts'

const released = (name: string) => readFileSync(new URL(`../../../releases/0.1.0/${name}`, import.meta.url))

async function resume(store: Store, zip: Uint8Array) {
  const archive = new Archive(zip, '')
  const slot = new SaveSlot(store, archive.manifest)
  const { saved } = await slot.resume(async (level) => ({ baked: await archive.readBaked(level) }))
  return { slot, saved }
}

it('goes on from where the player of release 0.1.0 kept its save, and only on that package', async () => {
  const [{ text }] = JSON.parse(released('played.json').toString()).saves
  const { level, state } = JSON.parse(text)
  const store = memoryStore([[`save ${level}`, text]])
  expect((await resume(store, released('workshop.foothold'))).saved?.current).toEqual(state)
  expect((await resume(store, released('sound.foothold'))).saved).toBeUndefined()
})

it('neither takes nor overwrites the save of another game with the same name on the same host', async () => {
  const [cave, lake] = await Promise.all(
    ['cave', 'lake'].map((name) => gamePackage({ [`${name}.level.json`]: yard() }, { id: undefined })),
  )
  const store = memoryStore([['game 0 Saga', (await (await loadPackage(cave)).createGame()).save()]])
  const { slot, saved } = await resume(store, lake)
  expect(saved).toBeUndefined()
  slot.write(undefined)
  expect((await resume(store, cave)).saved).toBeDefined()
})

import { describe, expect, it } from 'vitest'
import type { GameFile } from '../level/game/schema.ts'
import type { Level } from '../level/schema/level.ts'
import { box, yard } from '../play/testing/levels.ts'
import { loadPackage, type Game } from './runtime.ts'
import { gamePackage, vaultPackage } from './testing/packages.ts'

const EXIT = box('exit', [0, 1, -4], [2, 2, 1], { type: 'goal' })
const BACK = box('back', [0, 1, 2], [2, 2, 1], { type: 'goal', leadsTo: 'porch' })
const KEY = box('key', [0, 1.65, -1], [0.2, 0.2, 0.2], { type: 'item', item: 'key' })
const porch = yard([KEY, EXIT], { name: 'Porch' })
const hall = yard([EXIT, BACK], { name: 'Hall' })
const vault = yard([EXIT], { name: 'Vault' })
const SAGA = { 'porch.level.json': porch, 'hall.level.json': hall, 'vault.level.json': vault }

async function gameOf(levels: Record<string, Level> = SAGA, more?: Partial<GameFile>) {
  return (await loadPackage(await gamePackage(levels, more))).createGame()
}

function walk(game: Game, ticks: number, forward = 1) {
  const { level } = game
  for (let tick = 0; tick < ticks && game.level === level; tick++) game.step({ forward })
}

/** A metre into the hall, with the key. */
async function saveOf(more?: Partial<GameFile>) {
  const game = await gameOf(SAGA, more)
  game.step({ command: { type: 'use', object: 'key' } })
  walk(game, 100)
  walk(game, 15)
  return game.save()
}
const saved = await saveOf()

async function goOn(levels: Record<string, Level>, more?: Partial<GameFile>, text = saved) {
  const game = await gameOf(levels, more)
  game.restore(text)
  const unkept = game.step().flatMap((event) => (event.type === 'unkept' ? event.lines : []))
  const z = Math.round(game.position.z) + 0
  return { game, state: { level: game.level, z, items: game.inventory.map(({ id }) => id), unkept } }
}

describe('a saved game', () => {
  it('holds the level, the inventory, and the levels that were left', async () => {
    const { game, state } = await goOn(SAGA)
    expect(state).toEqual({ level: 1, z: -1, items: ['key'], unkept: [] })
    walk(game, 100, -1)
    expect([game.level, game.objects.find(({ id }) => id === 'key')?.visible]).toEqual([0, false])
  })

  it('loses nothing to an update that changes words, adds objects, and adds and moves levels', async () => {
    const changed = {
      ...hall,
      objective: 'Go on',
      objects: [box('lamp', [5, 1, 5], [1, 1, 1]), ...hall.objects],
    }
    const levels = { 'porch.level.json': porch, 'new.level.json': vault, 'one/hall.level.json': changed }
    expect((await goOn(levels, { name: 'Saga, mended' })).state).toEqual({
      level: 2,
      z: -1,
      items: ['key'],
      unkept: [],
    })
  })

  it('puts the player at the start if their place is gone, and names what they no longer have', async () => {
    const built = { ...hall, objects: [...hall.objects, box('pillar', [0, 2, -1.5], [3, 4, 2])] }
    const { state } = await goOn({ ...SAGA, 'porch.level.json': yard([EXIT]), 'hall.level.json': built })
    expect(state).toEqual({
      level: 1,
      z: 0,
      items: [],
      unkept: ['You no longer have: key.', expect.stringContaining('back at the start of the level')],
    })
  })

  it('goes on from an earlier level if its own is gone', async () => {
    const { state } = await goOn({ 'porch.level.json': porch, 'vault.level.json': vault })
    expect(state).toEqual({
      level: 0,
      z: 0,
      items: ['key'],
      unkept: ['These levels are no longer in the game: Hall.', 'You go on from Porch.'],
    })
  })

  it('is refused by another game, even one with the same name and levels, and changes nothing', async () => {
    const others = [
      await gameOf(SAGA, { id: 'other' }),
      await (await loadPackage(await vaultPackage())).createGame(),
    ]
    for (const other of others) {
      const before = other.save()
      expect(() => other.restore(saved)).toThrow('it is of another level or game, "Saga"')
      expect(other.save()).toBe(before)
    }
  })

  it('knows a game with no id by its name and its levels, also once it has been given an id', async () => {
    const text = await saveOf({ id: undefined })
    expect((await goOn(SAGA, { id: 'given later' }, text)).state.items).toEqual(['key'])
    const namesake = { 'cave.level.json': porch, 'lake.level.json': hall }
    await expect(goOn(namesake, { id: undefined }, text)).rejects.toThrow('with the same name')
  })
})

import { describe, expect, it } from 'vitest'
import { loadPackage } from './runtime.ts'
import { rewrite, rezip, vaultPackage } from './testing/packages.ts'

const zip = await vaultPackage()
const level = await loadPackage(zip.slice().buffer)
const walkthrough = [...level.walkthrough()]

describe('the runtime', () => {
  it('gives the model and the sounds', () => {
    expect([...new Uint8Array(level.model)]).toEqual([1, 2, 3])
    expect([...new Uint8Array(level.sounds.get('sounds/bell.ogg')!)]).toEqual([4, 5])
  })

  it('wins by the walkthrough, and tells what happened and what moved', async () => {
    const game = await level.createGame()
    const events = walkthrough.flatMap((controls) => game.step(controls))
    expect(events.map(({ type }) => type)).toEqual(expect.arrayContaining(['gained', 'turned', 'won']))
    expect(game).toMatchObject({ won: true, inventory: [{ id: 'key' }] })
    expect(game.variables.get('taken')).toBe(1)
    const objects = new Map(game.objects.map((object) => [object.id, object]))
    expect(objects.get('key')!.visible).toBe(false)
    expect(objects.get('gate')!.motion[13]).toBeCloseTo(2.5, 0)
  })

  it('goes on from a saved game just as the game itself does', async () => {
    const [game, other] = [await level.createGame(), await level.createGame()]
    for (const cut of [5, 70, 130]) {
      game.restart()
      for (const controls of walkthrough.slice(0, cut)) game.step(controls)
      other.restore(game.save())
      for (const controls of walkthrough.slice(cut)) expect(other.step(controls)).toEqual(game.step(controls))
      expect([other.won, other.save()]).toEqual([true, game.save()])
    }
  })

  it('refuses a saved game that is damaged or of another level, and carries on', async () => {
    const game = await level.createGame()
    const saved = game.save()
    const other = await loadPackage(await rewrite(zip, 'logic.json', (logic) => logic.objectIds.fill('rock')))
    expect(() => game.restore('{')).toThrow('not JSON')
    expect(() => game.restore(saved.replace('"dialogue":-1', '"dialogue":3'))).toThrow('damaged')
    expect(() => game.restore(saved.replace('"version":1', '"version":2'))).toThrow('newer version')
    expect(() => game.restore(saved.replace('"version":1', '"version":"1"'))).toThrow('damaged')
    await expect(async () => (await other.createGame()).restore(saved)).rejects.toThrow('another level')
    expect(game.save()).toBe(saved)
  })

  it.each([30, 60, 144])('plays sixty ticks in a second at %i frames a second', async (rate) => {
    const game = await level.createGame()
    for (let frame = 0; frame < rate; frame++) game.update(1 / rate, { forward: 1, yaw: 90 })
    expect(game.tick).toBe(60)
    expect(game.position.x).toBeCloseTo(-4, 5)
    expect(game.eye.x).toBeCloseTo(-4 + 4 / 60, 5)
  })

  it('keeps a jump and a command from a frame too short for a tick', async () => {
    const game = await level.createGame()
    for (let tick = 0; tick < 15; tick++) game.step({ forward: 1, pitch: -33 })
    expect(game.target).toEqual({ object: 'key', prompt: 'Take key' })
    expect(game.update(0.001, { jump: true, command: { type: 'use', object: 'key' } })).toEqual([])
    expect(game.update(0.02)).toContainEqual({ type: 'gained', item: 'key' })
    expect(game.grounded).toBe(false)
  })

  it('does not race to catch up after a long pause, or trip on a time that is no number', async () => {
    const game = await level.createGame()
    for (const seconds of [NaN, -1, 3600]) game.update(seconds, { yaw: NaN })
    expect([game.tick, game.yaw]).toEqual([15, 0])
  })

  it('refuses a package whose files were changed', async () => {
    const changed = rezip(zip, (files) => files['level.glb'][0]++)
    await expect(loadPackage(changed, 'a.foothold')).rejects.toThrow('a.foothold: "level.glb" was changed')
  })
})

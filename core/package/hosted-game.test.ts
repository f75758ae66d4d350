import { describe, expect, it } from 'vitest'
import { bake, box, yard } from '../play/testing/levels.ts'
import { createHostedGame } from './hosted-game.ts'
import { loadPackage } from './runtime.ts'
import { vaultPackage } from './testing/packages.ts'

const vault = await loadPackage(await vaultPackage())
const host = async (objects, more?) => createHostedGame([await bake(yard(objects, more))], vault.manifest)
const at = (x: number, y: number, z: number, more = {}) => ({
  position: { x, y, z },
  grounded: true,
  ...more,
})
const types = (events) => events.map(({ type }) => type)

describe('a hosted game', () => {
  it('tells of the same events as a game that walks the same way, and their saves fit each other', async () => {
    const [walked, hosted] = [await vault.createGame(), await vault.createHostedGame()]
    const other = await vault.createGame()
    for (const [tick, controls] of [...vault.walkthrough()].entries()) {
      const events = walked.step(controls)
      const { position, grounded, yaw, pitch } = walked
      expect(hosted.step({ position, grounded, yaw, pitch, command: controls.command })).toEqual(events)
      expect(hosted.objects).toEqual(walked.objects)
      if (tick === 70) hosted.restore(walked.save())
      if (tick === 90) other.restore(hosted.save())
      if (tick > 90) other.step(controls)
    }
    expect([hosted.won, other.won, hosted.variables.get('taken')]).toEqual([true, true, 1])
  })

  it('judges a use from where the player is said to be', async () => {
    const game = await vault.createHostedGame()
    const command = { type: 'use', object: 'key' }
    expect(game.step(at(0, 0, 5, { command }))).toEqual([])
    game.step(at(0, 0, -1, { pitch: -33 }))
    expect(game.target?.object).toBe('key')
    expect(types(game.step(at(1, 0, -2, { command })))).toContain('gained')
  })

  const sheet = box('sheet', [0, 1, -5], [40, 2, 0.01], { type: 'hazard' })

  it('misses no volume between two positions, and says where to put the player', async () => {
    const game = await host([sheet])
    expect(game.update(0.1, at(0, 0, -15))).toMatchObject([{ type: 'moved', cause: 'hazard' }])
    expect(game.position.z).toBe(0)
  })

  it('meets nothing on the way of a teleport or a restore', async () => {
    const game = await host([sheet])
    const saved = game.save()
    expect(game.update(0.001, at(0, 0, -15, { teleported: true }))).toEqual([])
    expect(game.update(0.1, at(0, 0, -15))).toEqual([])
    game.restore(saved)
    expect(game.step(at(0, 0, 0))).toEqual([])
  })

  it('presses a plate only under a player who stands', async () => {
    const game = await host([box('plate', [3, 0.05, 0], [1, 0.1, 1], { type: 'plate' })])
    expect(game.step(at(3, 0.12, 0, { grounded: false }))).toEqual([])
    expect(game.step(at(3, 0.12, 0))).toEqual([{ type: 'turned', object: 'plate', on: true }])
  })

  it('brings back a player who falls out of the world', async () => {
    const game = await host([])
    expect(game.step(at(30, -50, 0, { grounded: false }))).toMatchObject([{ type: 'moved', cause: 'fell' }])
  })

  it('opens a door again that closes on a controller with padding', async () => {
    const role = { type: 'door', open: true, reopens: true, motion: 'slide-left', duration: 4 }
    const wires = [{ when: 'start', do: [{ type: 'close', object: 'gate' }] }]
    const game = await host([box('gate', [0, 1, -5], [2, 2, 0.2], role)], { wires })
    const events = []
    for (let tick = 0; tick < 100; tick++) {
      // The door's edge pushes the player along, 2 cm before it.
      const slid = game.objects.find(({ id }) => id === 'gate').motion[12]
      events.push(...game.step(at(slid - Math.sign(slid) * 1.34, 0, -5)))
    }
    expect(events).toContainEqual({ type: 'turned', object: 'gate', on: true })
  })

  it('carries a crate, which keeps the player off a ladder, through a save', async () => {
    const objects = [
      box('crate', [0, 0.4, -1], [0.8, 0.8, 0.8], { type: 'crate' }),
      box('ladder', [0, 1, 0], [1, 2, 0.4], { type: 'ladder', speed: 3 }),
    ]
    const [game, other] = [await host(objects), await host(objects)]
    const command = { type: 'use', object: 'crate' }
    expect([game.step(at(0, 0, 0, { command, grounded: false })), game.climbSpeed]).toEqual([[], 3])
    game.step(at(0, 0, 0, { command }))
    other.restore(game.save())
    const crate = () => other.objects.find(({ id }) => id === 'crate')
    expect([other.carried?.object, other.climbSpeed, crate().visible]).toEqual(['crate', 0, false])

    const looking = { yaw: 90, pitch: -50 }
    other.step(at(0, 0, 0, looking))
    const { landing } = other.carried
    expect(types(other.step(at(0, 0, 0, { ...looking, command: { type: 'set-down' } })))).toEqual([
      'set-down',
    ])
    game.restore(other.save())
    expect([crate().motion, game.objects]).toEqual([
      landing.map((value) => expect.closeTo(value)),
      other.objects,
    ])
    expect(() => game.restore(other.save().replace(/"turn":[\d.]+/, '"turn":"left"'))).toThrow(
      'it is damaged',
    )
  })

  it('refuses a position that is no number, and carries on', async () => {
    const game = await host([])
    const saved = game.save()
    expect(() => game.step(at(NaN, 0, 0))).toThrow(/position/)
    expect(game.save()).toBe(saved)
  })
})

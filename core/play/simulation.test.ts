import { describe, expect, it } from 'vitest'
import { transformMesh } from '../geometry/triangle-mesh.ts'
import { fromPose } from '../geometry/transform.ts'
import { boxMesh } from '../level/shapes/box.ts'
import { inputsOf, playReplay, runReplay } from './replay.ts'
import { createSimulation } from './simulation.ts'
import { box, play, yard } from './testing/levels.ts'

const key = box('key', [1, 1, 0], [0.2, 0.2, 0.2], { type: 'item', item: 'brass-key' })
const gate = box('gate', [0, 1.25, -5], [2, 2.5, 0.2], { type: 'door', needs: 'brass-key', consumes: true })
const exit = box('exit', [0, 1, -9], [2, 2, 2], { type: 'goal' })
const lift = box('lift', [0, 0.1, -3], [2, 0.2, 2], {
  type: 'lift',
  stops: [
    [0, 3, 0],
    [4, 3, 0],
  ],
  moves: 'always',
  pause: 1.5,
})

describe('a key and a door', () => {
  it('stops a player with no key, and lets one with it win', async () => {
    const { game, walkTo, use, wait, seen, baked, recorder } = await play(yard([key, gate, exit]))
    walkTo(0, -9, 120)
    use('gate')
    expect(seen('notice')[0].text).toContain('brass key')
    expect(game.walker.position.z).toBeCloseTo(-4.6, 1)
    walkTo(0, 0)
    use('key')
    walkTo(0, -4)
    use('gate')
    wait(1)
    walkTo(0, -9, 120)
    expect(game.state).toMatchObject({ won: true, inventory: [] })
    expect(await runReplay(structuredClone(baked), recorder.replay())).toMatchObject({
      outcome: 'won',
      hash: game.hash(),
      assisted: false,
    })
  })

  it('keeps a key that is out of reach, or that touches the far side of a paper wall', async () => {
    const wall = box('wall', [0.8995, 2, 0], [0.001, 4, 10])
    const hidden = await play(yard([key, wall]))
    hidden.use('key')
    expect(hidden.game.state.inventory).toEqual([])
    const far = await play(yard([{ ...key, position: [2.15, 1.65, 0] }]))
    far.use('key')
    expect(far.game.state.inventory).toEqual([])
    far.walkTo(0.15, 0)
    far.use('key')
    expect(far.game.state.inventory).toEqual(['brass-key'])
  })

  it('targets what is under the crosshair or very near it', async () => {
    const { game, hold } = await play(yard([{ ...key, position: [0, 1.65, -1.8] }]))
    const targets = [0, 8, 20].map((yaw) => (hold({ yaw }), game.target()?.id))
    expect(targets).toEqual(['key', 'key', undefined])
  })

  it.each(['slide-up', 'slide-down', 'slide-left', 'slide-right', 'hinge-left', 'hinge-right'] as const)(
    'opens a kit mesh with its pivot at a corner by %s',
    async (motion) => {
      const mesh = transformMesh(fromPose({ position: [100, 125, 0] }), boxMesh({ size: [200, 250, 20] }))
      const door = {
        id: 'gate',
        position: [-1, 0, -1.5],
        scale: [0.01, 0.01, 0.01],
        shape: { type: 'mesh', source: 'door.glb' },
        role: { type: 'door', motion },
      }
      const { game, walkTo, use, wait } = await play(yard([door as never]), {}, async () => mesh)
      walkTo(0, -5, 60)
      expect(game.walker.position.z).toBeCloseTo(-1.1, 1)
      use('gate')
      wait(1)
      walkTo(0, -5, 90)
      expect(game.walker.position.z).toBeCloseTo(-5, 0)
    },
  )
})

describe('volumes', () => {
  it('notices a sheet a millimetre thick at 100 m/s', async () => {
    for (let z = 5; z < 7; z += 0.21) {
      const sheet = box('exit', [0, 1, -z], [4, 2, 0.001], { type: 'goal' })
      const { game, hold } = await play(yard([sheet], { player: { speed: 100 } }))
      hold({ forward: 1 }, 8)
      expect(game.state.won).toBe(true)
    }
  })

  it('follows the round side of a cylinder, not its box', async () => {
    const { game, walkTo } = await play(
      yard([
        {
          id: 'exit',
          position: [5, 1, 5],
          shape: { type: 'cylinder', size: [6, 20, 6] },
          role: { type: 'goal' },
        },
      ]),
    )
    walkTo(2.5, 2.5)
    expect(game.state.won).toBe(false)
    walkTo(2.8, 2.8, 10)
    expect(game.state.won).toBe(true)
  })

  it('notices a player who starts deep inside one', async () => {
    const { game, hold } = await play(yard([box('exit', [0, 0, 0], [30, 30, 30], { type: 'goal' })]))
    hold({})
    expect(game.state.won).toBe(true)
  })

  it('does not throw the player to and fro between a pair of teleporters', async () => {
    const pad = (id: string, x: number, to: string) =>
      box(id, [x, 1, 0], [1, 3, 1], { type: 'teleporter', to })
    const { game, walkTo, wait, seen } = await play(yard([pad('here', 3, 'there'), pad('there', 12, 'here')]))
    walkTo(3, 0)
    wait(1)
    expect(game.walker.position.x).toBeCloseTo(12)
    expect(game.walker.position.y).toBeCloseTo(0, 1)
    walkTo(14, 0)
    walkTo(12, 0)
    expect(seen('moved')).toHaveLength(2)
  })
})

describe('falls', () => {
  it('puts the player back at the spawn, then at the last safe patch, inventory kept', async () => {
    const camp = box('camp', [10, 0.5, 0], [2, 1, 2], { type: 'safe' })
    const spikes = box('spikes', [0, 0.1, 5], [2, 0.2, 2], { type: 'hazard' })
    const { game, walkTo, use, seen, baked, recorder } = await play(yard([camp, spikes, key]))
    use('key')
    walkTo(0, 5)
    expect(game.walker.position.z).toBe(0)
    walkTo(30, 0, 900)
    expect(seen('moved').map(({ cause }) => cause)).toEqual(['hazard', 'fell'])
    expect(seen('moved')[1].from[1]).toBeCloseTo(-6, 0)
    expect(game.walker.position.x).toBeCloseTo(10)
    expect(game.walker.grounded).toBe(true)
    expect(game.state.inventory).toEqual(['brass-key'])
    expect((await runReplay(baked, recorder.replay())).outcome).toBe('fell')
  })

  it('recovers a player whom a lift crushes', async () => {
    const press = box('press', [0, 3, -6], [6, 1, 6], {
      type: 'lift',
      stops: [[0, -2.5, 0]],
      moves: 'always',
    })
    const { game, walkTo, wait, seen, baked, recorder } = await play(yard([press]))
    walkTo(0, -6)
    wait(3)
    expect(seen('moved')[0].cause).toBe('stuck')
    expect(game.walker.stuck).toBe(false)
    expect((await runReplay(baked, recorder.replay())).outcome).toBe('stuck')
  })
})

describe('a snapshot', () => {
  it('goes on, through JSON and in another simulation, exactly as the game did, even on a moving lift', async () => {
    const { game, walkTo, wait, hold, baked, recorder } = await play(yard([lift, key]))
    walkTo(0, -3)
    wait(3.5)
    expect(game.walker.position.y).toBeCloseTo(3.2, 1)
    wait(2)
    hold({ jump: true, right: 0.1 }, 100)
    const inputs = [...inputsOf(recorder.replay())]
    const [first, second] = [await createSimulation(baked), await createSimulation(baked)]
    for (const cut of [0, 20, 130, 200, 350, 400]) {
      first.restart()
      inputs.slice(0, cut).forEach((input) => first.step(input))
      second.restore(JSON.parse(JSON.stringify(first.snapshot())))
      inputs.slice(cut).forEach((input) => second.step(input))
      expect(second.hash()).toBe(game.hash())
    }
    expect(playReplay(second, recorder.replay()).hash).toBe(game.hash())
    expect(first.hash()).not.toBe(game.hash())
  })
})

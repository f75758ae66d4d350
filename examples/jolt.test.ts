import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { loadPackage } from '../core/package/runtime.ts'
import { emptyLevel } from '../core/level/schema/level.ts'
import { box } from '../core/play/testing/levels.ts'
import { exportLevel } from '../main/export/export-level.ts'
import { cell, modelOf, projectOf } from '../main/export/testing/projects.ts'
import { hasShared, scratchFolder, sharedNote, sharedPath } from '../main/files/testing/folders.ts'
import { installedPath } from '../main/project/installation.ts'
import { loadLevel } from '../main/project/load-level.ts'
import { writeLighthouse } from '../main/project/testing/lighthouse.ts'
import { createSession } from './jolt/session.js'
import { floorsMissed, loadModel, walkWithJolt } from './testing/jolt.js'

async function exported(project, budget?: number) {
  const to = join(scratchFolder(), 'level.foothold')
  await exportLevel({ ...project, form: 'package', force: true, project: false, budget, to })
  return loadPackage(readFileSync(to))
}

describe("Jolt's character, with back faces ignored,", () => {
  const wins = async (file: string) => (await walkWithJolt(await exported(await loadLevel(file)))).won

  it('wins the starter level along its walkthrough', async () => {
    expect(await wins(installedPath('resources', 'levels', 'starter', 'starter.level.json'))).toBe(true)
  })

  it.skipIf(!process.env.FOOTHOLD_LONG)('wins the lighthouse (a long run: set FOOTHOLD_LONG=1)', async () => {
    expect(await wins(await writeLighthouse(scratchFolder()))).toBe(true)
  })

  it.skipIf(!hasShared).each(['mist', 'q3lightgrid', 'patch', 'shell-in', 'flipped'])(
    `wins %s, a level rebuilt from a bug report, which passes${sharedNote}`,
    async (name) => {
      const level = await exported(await loadLevel(sharedPath('exchange', `${name}.level.json`)))
      expect([level.manifest.verdict, (await walkWithJolt(level)).won]).toEqual(['pass', true])
    },
  )

  it('is stopped by a door until it is opened, and by a wall until it is hidden', async () => {
    const objects = [
      box('gate', [0, 1.25, -1], [8, 2.5, 0.2], { type: 'door', duration: 0.1 }),
      { id: 'screen', role: { type: 'prop', prompt: 'Push' } },
      box('panel', [0, 1.25, -2], [8, 2.5, 0.1], undefined, { parent: 'screen' }),
    ]
    const wires = [{ from: 'screen', when: 'use', do: [{ type: 'hide', object: 'screen' }] }]
    const level = await exported(projectOf(cell(objects, { wires })), 100)
    const { game, character, step } = await createSession(level, await loadModel(level.model))
    const walk = (object?: string) => {
      step({ x: 0, z: 0, command: object && { type: 'use', object } })
      for (let tick = 0; tick < 60; tick++) step({ x: 0, z: -4 })
      return character.position.z
    }
    expect(walk()).toBeCloseTo(-0.6, 1)
    expect(walk('gate')).toBeCloseTo(-1.65, 1)
    walk('screen')
    expect(game.won).toBe(true)
  })

  it('rides a lift on the floor that is its child', async () => {
    const lift = { id: 'lift', role: { type: 'lift', stops: [[5, 3, 0]], speed: 3 } }
    const deck = box('deck', [0, -0.1, 0], [2, 0.2, 2], undefined, { parent: 'lift' })
    const objects = [lift, deck, { id: 'start', role: { type: 'spawn' } }]
    const level = await exported(projectOf({ ...emptyLevel('Lift'), objects }), 100)
    const { character, step } = await createSession(level, await loadModel(level.model))
    step({ x: 0, z: 0, command: { type: 'use', object: 'lift' } })
    for (let tick = 0; tick < 180; tick++) step({ x: 0, z: 0 })
    expect(character.position).toEqual({
      x: expect.closeTo(5, 1),
      y: expect.closeTo(3, 1),
      z: expect.closeTo(0, 1),
    })
  })

  it('carries a crate to a plate, creeps through the gate that it opens, and climbs a ladder', async () => {
    const objects = [
      box('floor', [0, -0.5, 0], [20, 1, 20]),
      { id: 'start', role: { type: 'spawn' } },
      box('crate', [0, 0.4, -1], [0.8, 0.8, 0.8], { type: 'crate' }),
      box('plate', [1.2, 0.03, 0], [1.2, 0.06, 1.2], { type: 'plate' }),
      box('gate', [0, 0.6, -2], [8, 1.2, 0.2], { type: 'door', motion: 'slide-down', duration: 0.1 }),
      box('vent', [0, 2.2, -3], [8, 2, 2]),
      box('ladder', [0, 1.1, -5.8], [0.8, 2.2, 0.4], { type: 'ladder' }),
      box('ledge', [0, 1, -8], [8, 2, 4]),
    ]
    const wires = [{ from: 'plate', when: 'on', do: [{ type: 'open', object: 'gate' }] }]
    const project = projectOf({ ...emptyLevel('Verbs'), player: { crouchHeight: 1 }, objects, wires })
    const level = await exported(project, 1)
    const { game, character, step } = await createSession(level, await loadModel(level.model))
    const hold = (controls, ticks: number) => {
      for (let tick = 0; tick < ticks; tick++) step({ x: 0, z: 0, ...controls })
      return character.position
    }
    hold({}, 5)
    hold({ command: { type: 'use', object: 'crate' } }, 1)
    hold({ yaw: -90, pitch: -53 }, 1)
    expect([level.manifest.simulation, game.carried]).toMatchObject([
      2,
      { object: 'crate', refusal: undefined },
    ])
    hold({ command: { type: 'set-down' } }, 1)
    expect(hold({ x: 4 }, 30).x).toBeCloseTo(0.5, 1)
    hold({ x: -1 }, 30)
    expect(hold({ z: -4 }, 60).z).toBeCloseTo(-1.7, 1)
    hold({ z: -2, crouch: true }, 30)
    hold({}, 5)
    expect(game.eye.y).toBeCloseTo(0.85, 1)
    expect(hold({ z: -4 }, 150).y).toBeCloseTo(2, 1)
    expect(game.crouching).toBe(false)
  })

  const CORNERS = [0, 3].flatMap((y) =>
    ['-2 Y -2', '2 Y -2', '2 Y 2', '-2 Y 2'].map((v) => `v ${v.replace('Y', `${y}`)}\n`),
  )
  it.each([
    ['a floor whose faces point down', ['1 2 3 4']],
    [
      'the floor of a cube whose faces are turned in',
      ['4 3 2 1', '5 6 7 8', '1 2 6 5', '2 3 7 6', '3 4 8 7', '4 1 5 8'],
    ],
  ])('stands on %s, and not beside it', async (_, faces) => {
    const folder = scratchFolder({ 'a.obj': CORNERS.join('') + faces.map((face) => `f ${face}\n`).join('') })
    const level = { ...emptyLevel('A'), objects: [{ id: 'a', shape: { type: 'mesh', source: 'a.obj' } }] }
    const { glb, baked } = await modelOf({ folder, document: { level, scripts: {} } })
    const places = [
      [0, 0, 0],
      [1.5, 0, -1],
      [5, 0, 0],
    ]
    expect(await floorsMissed(glb, baked.logic.player, places)).toMatchObject([{ x: 5, touches: false }])
  })
})

import { documentsInGame } from '../../level/game/in-game.ts'
import { newGame, type GameFile } from '../../level/game/schema.ts'
import type { Level } from '../../level/schema/level.ts'
import { bakeLevel } from '../bake.ts'
import { createLoadedCampaign } from '../campaign/campaign.ts'
import type { PlayEvent } from '../events.ts'
import { quantise, yawTowards, type Command, type Controls } from '../input.ts'
import { Recorder } from '../replay.ts'

/** `levels` are by path, in the game's order. */
export async function bakeLevels(levels: Record<string, Level>, more: Partial<GameFile> = {}) {
  const game = { ...newGame('Saga', 'saga', Object.keys(levels)), ...more }
  const documents = documentsInGame(
    game,
    Object.values(levels).map((level) => ({ level, scripts: {} })),
  )
  const baked = await Promise.all(documents.map((document) => bakeLevel(document, async () => undefined)))
  return { game, paths: game.levels, baked }
}

/** Plays a game of many levels as a person would, keeping every event and a replay. */
export async function playLevels(levels: Record<string, Level>, more?: Partial<GameFile>) {
  const { paths, baked } = await bakeLevels(levels, more)
  const campaign = await createLoadedCampaign(paths, baked)
  const recorder = new Recorder()
  const events: PlayEvent[] = campaign.takeEvents()

  function hold(controls: Controls, ticks = 1) {
    for (let tick = 0; tick < ticks; tick++) {
      const input = quantise(controls)
      recorder.add(input)
      events.push(...campaign.step(input))
    }
  }

  /** Stops early if the player is put elsewhere, or wins. */
  function walkTo(x: number, z: number) {
    const moves = () => events.filter(({ type }) => ['moved', 'level', 'won'].includes(type)).length
    const before = moves()
    for (let tick = 0; tick < 600 && moves() === before; tick++) {
      const { position } = campaign.simulation.walker
      if (Math.hypot(x - position.x, z - position.z) < 0.05) return
      hold({ forward: 1, yaw: yawTowards(x - position.x, z - position.z) })
    }
  }

  const order = (command: Command) => hold({ command })
  const use = (object: string) => order({ type: 'use', object })
  return { paths, baked, campaign, recorder, events, hold, walkTo, order, use }
}

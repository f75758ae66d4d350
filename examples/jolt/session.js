import { createCharacter } from './character.js'
import { loadColliders } from './colliders.js'
import { Jolt } from './physics.js'

export const TICK = 1 / 60

/** Jolt moves the player among the colliders of `gltf`, and Foothold runs the puzzle. Nothing here draws. */
export async function createSession(level, gltf) {
  const game = await level.createHostedGame()
  const { physics, arrange } = await loadColliders(gltf)
  const character = createCharacter(physics, level.manifest.player)

  /** At the start, and after `game.restore` or `game.restart`. */
  function catchUp() {
    arrange(game.objects)
    character.crouch(true)
    character.teleport(game.position)
    character.crouch(false)
  }

  /** `x` and `z` are the wanted velocity. Gives the events of the tick. */
  function step({ x, z, jump, crouch, yaw, pitch, command }) {
    const { position, grounded, crouching } = character
    const events = game.step({ position, grounded, crouching, yaw, pitch, command })
    if (events.some(({ type }) => type === 'moved')) catchUp()
    else if (!game.dialogue && !game.won) {
      arrange(game.objects, TICK)
      character.crouch(crouch)
      character.move({ x, z, jump, climbSpeed: game.climbSpeed }, TICK)
      physics.Step(TICK, 1)
    }
    return events
  }

  /** Jolt has a fixed heap, which a few forgotten worlds would fill. */
  function destroy() {
    Jolt.destroy(character.body)
    Jolt.destroy(physics)
  }

  catchUp()
  return { game, character, step, catchUp, destroy }
}

import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { createCharacter } from '../jolt/character.js'
import { loadColliders } from '../jolt/colliders.js'
import { Jolt } from '../jolt/physics.js'
import { createSession, TICK } from '../jolt/session.js'

/** Node has no images, and colliders need none. */
export function loadModel(glb) {
  const loader = new GLTFLoader().register(() => ({
    name: 'no-images',
    loadTexture: () => Promise.resolve(null),
  }))
  return loader.parseAsync(new Uint8Array(glb).buffer, '')
}

/** Further behind than this, in metres, the character catches up before the walkthrough goes on. */
const NEAR = 0.05
/** In ticks. One that has not caught up by then is blocked. */
const PATIENCE = 30

/**
 * Plays a package's walkthrough with Jolt's character. The same keys would soon take two controllers apart, so it
 * steers along our walker's trail as a player would, never faster than the level allows. The puzzle's clock runs on.
 */
export async function walkWithJolt(level) {
  const guide = await level.createGame()
  const session = await createSession(level, await loadModel(level.model))
  const { game, character } = session
  const { speed, sprintSpeed = 0 } = level.manifest.player

  function wayTo({ x, z }) {
    const from = character.position
    return { x: x - from.x, z: z - from.z, length: Math.hypot(x - from.x, z - from.z) }
  }

  function step(to, controls) {
    const { x, z, length } = wayTo(to)
    const pace = Math.min(1 / TICK, Math.max(speed, controls.sprint ? sprintSpeed : 0) / length)
    return session.step({ ...controls, x: x * pace, z: z * pace })
  }

  for (const controls of level.walkthrough()) {
    const before = guide.position
    const isMoved = guide.step(controls).some(({ type }) => type === 'moved')
    if (isMoved) {
      // The guide is gone, so the character keeps its heading until it is sent after it.
      for (let tick = 0; tick < PATIENCE; tick++)
        if (step(aheadOf(before, controls), tick === 0 ? controls : {}).some(({ type }) => type === 'moved'))
          break
      continue
    }
    step(guide.position, controls)
    // In the air, lost ground cannot be made up by waiting.
    for (let tick = 0; tick < PATIENCE && guide.grounded && wayTo(guide.position).length > NEAR; tick++)
      step(guide.position, { crouch: guide.crouching })
  }
  // The walkthrough ends on first touching the goal, which the character may be just short of.
  const last = [...level.walkthrough()].at(-1)
  for (let tick = 0; last && tick < PATIENCE && !game.won; tick++) step(aheadOf(guide.position, last), {})
  session.destroy()
  return game
}

/** A metre on, the way that these controls go. */
function aheadOf({ x, z }, { forward, right, yaw }) {
  const [sin, cos] = [Math.sin((yaw * Math.PI) / 180), Math.cos((yaw * Math.PI) / 180)]
  return { x: x + right * cos - forward * sin, z: z - right * sin - forward * cos }
}

/** In this time a character with nothing under it falls 10 cm. */
const SETTLING_TICKS = 6
const MOST_SINKING = 0.05

/** Puts Jolt's character on each place, and gives those where it sinks or is thrown up. `touches` is whether it met ground there. */
export async function floorsMissed(glb, player, places) {
  const { physics } = await loadColliders(await loadModel(glb))
  const character = createCharacter(physics, player)
  const missed = []
  for (const [x, y, z] of places) {
    character.teleport({ x, y, z })
    const touches = touchesFloor(character.body)
    for (let tick = 0; tick < SETTLING_TICKS; tick++) {
      character.move({ x: 0, z: 0 }, TICK)
      if (character.grounded) break
    }
    const rise = character.position.y - y
    if (Math.abs(rise) > MOST_SINKING) missed.push({ x, y, z, rise, touches })
  }
  Jolt.destroy(character.body)
  Jolt.destroy(physics)
  return missed
}

/** Our walker rests 5 mm off the ground. */
const FLOOR_WITHIN = 0.02

function touchesFloor(body) {
  const contacts = body.GetActiveContacts()
  for (let at = 0; at < contacts.size(); at++) {
    const { mDistance, mContactNormal } = contacts.at(at)
    if (mDistance < FLOOR_WITHIN && mContactNormal.GetY() > 0) return true
  }
  return false
}

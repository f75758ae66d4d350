import { InputError, messageOf } from '../level/input-error.ts'
import { createLoadedCampaign } from '../play/campaign/campaign.ts'
import { FULL_TILT, STEPS_PER_DEGREE } from '../play/input.ts'
import { inputsOf, type Replay } from '../play/replay.ts'
import { Archive } from './archive.ts'
import { RunningGame, type Controls, type Game } from './game.ts'
import { createHostedGame, type HostedGame } from './hosted-game.ts'
import type { Manifest } from './manifest.ts'

export type { PlayEvent as GameEvent } from '../play/events.ts'
export type { Command } from '../play/input.ts'
export type { Carried, Controls, Game, ObjectState } from './game.ts'
export type { HostedGame, PlayerReport } from './hosted-game.ts'
export type { Manifest }

/** What there is to draw and hear of one level. */
export interface PackedLevel {
  /** The bytes of its model as a GLB, for any glTF loader. */
  readonly model: ArrayBuffer
  /** The bytes of each sound, by the `source` that events and nodes name. */
  readonly sounds: ReadonlyMap<string, ArrayBuffer>
  /** The bytes of each note's picture, by the `picture` that a `read` event names. */
  readonly pictures: ReadonlyMap<string, ArrayBuffer>
}

/** Its own model, sounds and pictures are those of its first level. */
export interface LevelPackage extends PackedLevel {
  readonly manifest: Manifest
  /** Unpacks what a game's `level` needs. A package of a single level has only level 0. */
  loadLevel(level: number): Promise<PackedLevel>
  /** A new game at the spawn. Any number can run at once. */
  createGame(): Promise<Game>
  /** The same, for a game that moves the player with a controller of its own. */
  createHostedGame(): Promise<HostedGame>
  /** The controls for each `step` of the checker's way to win. There are none if it found no way. */
  walkthrough(): Iterable<Controls>
}

/** Rejects, saying why, unless these are the bytes of a sound package. `name` is what that message calls it. */
export async function loadPackage(
  bytes: ArrayBuffer | Uint8Array,
  name = 'The package',
): Promise<LevelPackage> {
  const archive = new Archive(ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes), name)
  const { manifest } = archive
  const baked = await archive.readAllBaked()
  const paths = archive.levels.map(({ path }) => path)
  const replay = await archive.readWalkthrough()
  async function loadLevel(level: number): Promise<PackedLevel> {
    if (!(level in paths)) throw new RangeError(`${name} has no level ${level}. They are counted from 0.`)
    const buffersOf = async (kind: 'sounds' | 'pictures'): Promise<Map<string, ArrayBuffer>> =>
      new Map(
        [...(await archive.readMedia(kind, level))].map(([path, bytes]) => [path, bytes.slice().buffer]),
      )
    const { buffer: model } = await archive.readModel(level)
    return { model, sounds: await buffersOf('sounds'), pictures: await buffersOf('pictures') }
  }
  const refuse = (error: unknown): never => {
    throw new InputError(name, `its level could not be started: ${messageOf(error)}`)
  }
  return {
    manifest,
    ...(await loadLevel(0)),
    loadLevel,
    createGame: () =>
      createLoadedCampaign(paths, baked)
        .then((campaign) => new RunningGame(campaign, manifest))
        .catch(refuse),
    createHostedGame: () => createHostedGame(baked, manifest).catch(refuse),
    walkthrough: () => (replay ? controlsOf(replay) : []),
  }
}

function* controlsOf(replay: Replay): Generator<Controls> {
  for (const { forward, right, yaw, pitch, ...rest } of inputsOf(replay)) {
    const facing = { yaw: yaw / STEPS_PER_DEGREE, pitch: pitch / STEPS_PER_DEGREE }
    yield { forward: forward / FULL_TILT, right: right / FULL_TILT, ...facing, ...rest }
  }
}

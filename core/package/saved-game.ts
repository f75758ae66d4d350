import { findLevel } from '../level/game/destinations.ts'
import { InputError } from '../level/input-error.ts'
import type { Logic } from '../play/baked.ts'
import type { CampaignSnapshot } from '../play/campaign/campaign.ts'
import { NOTHING_CARRIED, type Carried } from '../play/campaign/travel.ts'
import { nameSnapshot, type Footing, type NamedSnapshot } from '../play/carry-over.ts'
import { hashOf } from '../play/hash.ts'
import { listed, type NamedState } from '../play/named-state.ts'
import type { Snapshot } from '../play/simulation.ts'
import { FILES, levelsOf, type Manifest } from './manifest.ts'
import { isSnapshotOf, isWholeSave } from './save-schema.ts'

const SAVE_FORMAT = 'foothold-save'
const SAVE_VERSION = 1
const MOST_MARKS = 24

interface LevelName {
  path: string
  name: string
}

/** All that lets a save go on in another version of its game. A save of release 0.1.0 lacks it. */
interface ById {
  /** `marks` are a sample of its levels' paths or, of a single level, of its objects' ids. */
  game: { id?: string; name: string; marks: string[] }
  level: LevelName
  current: NamedSnapshot
  brought: Carried
  left: (LevelName & { state: NamedState })[]
}

interface SaveFile {
  format: typeof SAVE_FORMAT
  version: number
  simulation: number
  /** The key of the level that `state` fits to the bit. */
  level: string
  state: Snapshot
  byId?: ById
}

/** A save that has been read as far as can be without its level. */
export interface SavedGame {
  level: number
  /** Given that level's logic. Throws an InputError if it proves to be damaged, or of another game. */
  snapshotFor(logic: Logic): CampaignSnapshot
}

/** A game with the player in a level. */
export interface Progress extends Pick<CampaignSnapshot, 'level' | 'brought' | 'left'> {
  logic: Logic
  snapshot: Snapshot
  footing: Footing
}

/** What a game is known by from one update to the next. */
export function identityOf({ id, name }: Pick<Manifest, 'id' | 'name'>): string {
  return id ?? name
}

/** It changes with the level's collision and logic, and not with its looks. */
export function levelKeyOf(manifest: Manifest, level = 0): string {
  const { folder } = levelsOf(manifest)[level]
  return hashOf(manifest.files[folder + FILES.collision].sha256 + manifest.files[folder + FILES.logic].sha256)
}

export function formatSave(
  manifest: Manifest,
  { level, brought, left, logic, snapshot, footing }: Progress,
): string {
  const names = levelsOf(manifest).map(({ path, name }) => ({ path, name }))
  const save: SaveFile = {
    format: SAVE_FORMAT,
    version: SAVE_VERSION,
    simulation: manifest.simulation,
    level: levelKeyOf(manifest, level),
    state: snapshot,
    byId: {
      game: { id: manifest.id, name: manifest.name, marks: sampleOf(marksOf(manifest, logic)) },
      level: names[level],
      current: nameSnapshot(logic, snapshot, footing),
      brought,
      left: left.flatMap((state, number) => (state ? { ...names[number], state } : [])),
    },
  }
  return JSON.stringify(save)
}

/** Throws an InputError unless the text is a whole saved game of this game, in this version or another. */
export function parseSave(text: string, manifest: Manifest): SavedGame {
  const { level: key, state, byId } = readSaveFile(text)
  const exactly = (logic: Logic): Snapshot => {
    if (!isSnapshotOf(logic, state)) throw refusal('it is damaged.')
    return state
  }
  if (!byId) {
    if (key !== levelKeyOf(manifest)) throw refusal('it is of another level, or another version of this one.')
    return {
      level: 0,
      snapshotFor: (logic) => ({ level: 0, current: exactly(logic), brought: NOTHING_CARRIED, left: [null] }),
    }
  }

  const { game, current } = byId
  const isNamed = identityOf(game) === identityOf(manifest) || (!game.id && game.name === manifest.name)
  if (!isNamed) throw refusal(`it is of another level or game, "${game.name}".`)
  const { here, left, gone } = matchLevels(byId, manifest)
  const level = here ?? Math.max(0, left.findLastIndex(Boolean))
  return {
    level,
    snapshotFor(logic) {
      // Many games may have one name, so without an id they must also have much in common.
      if (!game.id && manifest.id !== game.name && !hasMost(marksOf(manifest, logic), game.marks))
        throw refusal('it is of another level or game with the same name.')
      const unkept = listed('These levels are no longer in the game', gone)
      if (here === undefined) return { ...comingBack(byId, logic, unkept), level, left }
      const isSame = key === levelKeyOf(manifest, level)
      return { level, current: isSame ? exactly(logic) : current, brought: byId.brought, left, unkept }
    },
  }
}

function refusal(reason: string): InputError {
  return new InputError('The saved game', reason)
}

function readSaveFile(text: string): SaveFile {
  let save: Partial<SaveFile> | null
  try {
    save = JSON.parse(text.replace(/^\uFEFF/, '')) as typeof save
  } catch {
    throw refusal('it is not JSON.')
  }
  if (save?.format !== SAVE_FORMAT) throw refusal(`it lacks "format": "${SAVE_FORMAT}".`)
  if (typeof save.version === 'number' && save.version > SAVE_VERSION)
    throw refusal('it was made by a newer version of Foothold.')
  if (save.version !== SAVE_VERSION || !isWholeSave(save)) throw refusal('it is damaged.')
  return save as SaveFile
}

/** A level is found by its path or, if its file was moved or renamed, by the name of that file or its own. */
function matchLevels(
  { level, left }: ById,
  manifest: Manifest,
): { here: number | undefined; left: CampaignSnapshot['left']; gone: string[] } {
  const levels = levelsOf(manifest)
  const paths = levels.map(({ path }) => path)
  const wanted = [level, ...left]
  const found = wanted.map(({ path }) => (paths.includes(path) ? paths.indexOf(path) : undefined))
  wanted.forEach(({ path, name }, at) => {
    const namesakes = [...levels.keys()].filter((number) => levels[number].name === name)
    const guess =
      findLevel(paths, 0, path.replace(/.*\//, '')) ?? (namesakes.length === 1 ? namesakes[0] : undefined)
    if (!found.includes(guess)) found[at] ??= guess
  })
  return {
    here: found[0],
    left: levels.map((_, number) => left[found.indexOf(number) - 1]?.state ?? null),
    gone: wanted.flatMap(({ name }, at) => (found[at] === undefined ? name : [])),
  }
}

/** The player's level is gone, so they come into another with what they had. */
function comingBack(
  { current: { tick, named }, brought }: ById,
  logic: Logic,
  unkept: string[],
): Omit<CampaignSnapshot, 'level' | 'left'> {
  const isKnown = ({ id }: { id: string }): boolean => logic.items.some((item) => item.id === id)
  const values = new Map([...brought.variables, ...named.variables].map(({ id, value }) => [id, value]))
  const lost = named.inventory.filter((item) => !isKnown(item)).map(({ name }) => name)
  return {
    current: { tick },
    brought: {
      inventory: named.inventory.filter(isKnown).map(({ id }) => id),
      variables: [...values].map(([id, value]) => ({ id, value })),
    },
    unkept: [...unkept, ...listed('You no longer have', lost), `You go on from ${logic.name}.`],
  }
}

function marksOf({ levels }: Manifest, { objectIds }: Logic): string[] {
  return levels?.map(({ path }) => path.replace(/.*\//, '')) ?? objectIds
}

function sampleOf(marks: string[]): string[] {
  const count = Math.min(marks.length, MOST_MARKS)
  return Array.from({ length: count }, (_, nth) => marks[Math.floor((nth * marks.length) / count)])
}

function hasMost(marks: string[], sample: string[]): boolean {
  const all = new Set(marks)
  return sample.filter((mark) => all.has(mark)).length * 2 >= sample.length
}

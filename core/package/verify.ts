import * as z from 'zod/mini'
import { messageOf } from '../level/input-error.ts'
import type { BakedLevel, Logic } from '../play/baked.ts'
import { createLoadedCampaign } from '../play/campaign/campaign.ts'
import { playGameReplay, type Outcome, type Replay } from '../play/replay.ts'
import { TICKS_PER_SECOND } from '../play/ticks.ts'
import { describeFault, type Archive } from './archive.ts'
import { FILES, readJson, type Manifest } from './manifest.ts'

export interface Problem {
  kind: 'changed' | 'missing' | 'added' | 'unusable' | 'walkthrough' | 'check'
  /** Its path in the package. */
  file?: string
  message: string
}

const reportSchema = z.looseObject({})

const ENDINGS: Record<Exclude<Outcome, 'won'>, string> = {
  fell: 'the player falls out of the world',
  stuck: 'the player gets stuck',
  ended: 'it ends short of a goal',
}

/** Holds each file against the manifest, and then the manifest against the files. */
export async function findDamage(archive: Archive): Promise<Problem[]> {
  const faults = await archive.findFaults()
  if (faults.length > 0)
    return faults.map((fault) => ({ kind: fault.fault, file: fault.path, message: describeFault(fault) }))
  try {
    return (await falseClaims(archive)).map((field) => ({
      kind: 'changed',
      file: FILES.manifest,
      message: `"${field}" in ${FILES.manifest} does not agree with the rest of the package.`,
    }))
  } catch (error) {
    return [{ kind: 'unusable', message: messageOf(error) }]
  }
}

/** The manifest has no hash of its own, but the other files repeat what it says. */
async function falseClaims(archive: Archive): Promise<string[]> {
  const { manifest, levels } = archive
  const baked = await archive.readAllBaked()
  const report = reportSchema.safeParse(readJson(await archive.read(FILES.report))).data
  if (!report) throw new Error(`"${FILES.report}" is not a JSON object.`)
  await archive.readWalkthrough()
  const claims = {
    name: baked.every(({ logic }, level) => levels[level].name === logic.name),
    player:
      baked.every(({ logic }, level) => hasPlayer(levels[level], logic)) &&
      hasPlayer(manifest, baked[0].logic),
    verdict: manifest.verdict === report.verdict,
    validated: !manifest.validated || manifest.verdict === 'pass',
    files: archive.has(FILES.walkthrough) === Boolean(report.walkthrough),
  }
  return Object.entries(claims).flatMap(([field, holds]) => (holds ? [] : field))
}

function hasPlayer({ player }: Pick<Manifest, 'player'>, logic: Logic): boolean {
  return Object.entries(logic.player).every(([setting, value]) => Reflect.get(player, setting) === value)
}

/** Starts each level and, if there is a walkthrough, plays it. */
export async function tryWalkthrough(
  { levels }: Archive,
  baked: BakedLevel[],
  walkthrough: Replay | undefined,
): Promise<{ outcome: Outcome | null; problems: Problem[] }> {
  try {
    const campaign = await createLoadedCampaign(
      levels.map(({ path }) => path),
      baked,
    )
    if (!walkthrough) return { outcome: null, problems: [] }
    const { outcome, tick, position, level, assisted } = playGameReplay(campaign, walkthrough)
    const place = `(${position.map((part) => part.toFixed(1)).join(', ')})${level ? ` in ${level}` : ''}, after ${(tick / TICKS_PER_SECOND).toFixed(1)} s`
    const messages = [
      ...(outcome === 'won' ? [] : [`The walkthrough no longer wins: ${ENDINGS[outcome]} at ${place}.`]),
      ...(assisted ? ['The walkthrough starts away from the spawn, or is given what it should find.'] : []),
    ]
    return {
      outcome,
      problems: messages.map((message) => ({ kind: 'walkthrough', file: FILES.walkthrough, message })),
    }
  } catch (error) {
    return {
      outcome: null,
      problems: [
        {
          kind: 'unusable',
          message: `The ${levels.length > 1 ? 'game' : 'level'} cannot be played: ${messageOf(error)}`,
        },
      ],
    }
  }
}

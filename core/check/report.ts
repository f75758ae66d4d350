import type { Triple } from '../geometry/vec3.ts'
import type { LevelObject } from '../level/schema/object.ts'
import type { Split } from '../level/schema/split.ts'
import type { Tile } from '../level/shapes/painted.ts'
import type { Replay } from '../play/replay.ts'

export type Verdict = 'pass' | 'fail' | 'undecided'
export type Severity = 'error' | 'warning'

/** Every kind of finding, worst first, with a title for people. */
export const KIND_TITLES = {
  'bad-spawn': 'Bad spawn',
  'missing-file': 'Missing file',
  'unreadable-file': 'Unreadable file',
  'script-error': 'Script error',
  unwinnable: 'Cannot be won',
  leak: 'Leak',
  softlock: 'Soft-lock',
  trap: 'Trap',
  skippable: 'Can be skipped',
  'bad-safe-point': 'Bad safe point',
  undecided: 'Search incomplete',
  'no-goal': 'No goal',
  'stale-solution': 'Solution no longer wins',
  fragile: 'Fragile',
  'broken-reference': 'Broken reference',
  'doubtful-clue': 'Doubtful clue',
  'unknown-field': 'Unknown field',
  'missing-shape': 'Missing shape',
  'changed-parts': 'Mesh has changed',
  'extra-spawn': 'Extra spawn',
  unreachable: 'Out of reach',
  bypass: 'Lock can be got round',
  snag: 'Snag',
  'long-way-back': 'Long way back',
  'doubtful-scale': 'Doubtful scale',
  'too-steep': 'Too steep',
  'idle-wire': 'Wire does nothing',
  duplicate: 'Duplicate',
  'missing-texture': 'Missing texture',
} as const

export type FindingKind = keyof typeof KIND_TITLES

/** A quick fix, as plain data for `applyFix`. Positions are in world space. */
export type Fix = { label: string } & (
  | { type: 'add'; object: LevelObject }
  | { type: 'move'; id: string; to: Triple }
  | { type: 'remove'; ids: string[] }
  | { type: 'update'; id: string; fields: Partial<LevelObject> }
  | { type: 'set-unit'; source: string; unit: 'm' | 'cm' | 'mm' | 'in' | 'ft' }
  | { type: 'follow-parts'; file: Split }
  | { type: 'remove-wire'; index: number }
  | { type: 'remove-script'; path: string }
  | { type: 'remove-solution'; path: string }
)

/** One thing that the player does, such as "take brass-key". */
export interface Step {
  text: string
  object?: string
  position: Triple
  /** When it happens in the replay. */
  tick?: number
  /** In a game, the level that it is done in. */
  level?: string
}

export interface Finding {
  kind: FindingKind
  severity: Severity
  message: string
  /** The origin, for one that has no place. */
  position: Triple
  /** Real inputs from the spawn that show it. They were run again before it was reported. */
  replay: Replay | null
  /** Ids of the objects concerned. A member of an instance is `instance/member`. */
  objects: string[]
  fixes: Fix[]
  /** In a game, the path of its level, as the game file has it. Its replay then runs from the start of the game. */
  level?: string
  /** The way into it. */
  steps?: Step[]
  /** The place in a script. */
  source?: { file: string; line?: number; column?: number }
  /** The designer's reason for accepting it. An accepted error does not fail the level. */
  accepted?: string
}

export interface UnlockNode {
  /** Unique among the nodes, such as `item:brass-key` or `object:gate`. */
  key: string
  label: string
  /** `start`, `inventory` for an item that is held, or the role of an object. */
  type: string
  object?: string
  /** Whether the search got to it. */
  reached: boolean
  /** Whether every win goes by way of it, some can do without it, or nothing uses it. Absent if nothing wins. */
  need?: 'needed' | 'optional' | 'unused'
}

export interface UnlockEdge {
  from: string
  to: string
  /** Such as "gives", "unlocks", "opens" or "leads to". */
  label: string
}

export interface Unlocks {
  nodes: UnlockNode[]
  edges: UnlockEdge[]
}

export interface Explored {
  /** Square metres on which the feet can stand. */
  area: number
  /** Metres between the places tried on open floor. Walls and edges are followed more finely. */
  resolution: number
  /** Ticks simulated, which is what a budget counts. */
  steps: number
  /** Puzzle states met. */
  states: number
  /** False if a limit stopped the search. */
  complete: boolean
}

/** The margin of a race against a door, a lift or a timer. */
export interface Race {
  /** The id of what is raced against. */
  object: string
  position: Triple
  /** The seconds that the level allows. */
  allowed: number
  /** The seconds that the fastest run takes. */
  needed: number
  text: string
  /** In a game, the level that it is in. */
  level?: string
}

/** What `foothold check --json` prints. It is the same on any machine and any number of threads. */
export interface Report {
  verdict: Verdict
  /** Worst first, and accepted ones last. */
  findings: Finding[]
  walkthrough: Replay | null
  /** Of the walkthrough. */
  steps: Step[]
  unlocks: Unlocks
  explored: Explored
  /** For this level, each limit that the search met and each thing that it did not try. */
  assumptions: string[]
  races: Race[]
  /** Of a game, in its order. The `unlocks` above are then those of the first. */
  levels?: LevelReport[]
  links?: Link[]
}

/** One level of a game, as the search of the whole game found it. */
export interface LevelReport {
  level: string
  name: string
  verdict: Verdict
  unlocks: Unlocks
  explored: Explored
  /** Some of the different things that a player can first arrive with, the walkthrough's first. Empty if nobody gets there. */
  arrivals: Arrival[]
}

export interface Arrival {
  inventory: string[]
  variables: Record<string, boolean | number | string>
  /** Whether the game can still be won. */
  canWin: boolean
}

/** A way out of a level of a game. */
export interface Link {
  from: string
  /** The goal's id, or nothing if a wire or script ends the level. */
  object?: string
  /** Nothing if it wins the game. */
  to?: string
  /** Whether any player gets there. */
  reached: boolean
  /** The items that every player who goes this way, and can still win, has with them and some later level uses. */
  carries: { id: string; name: string }[]
}

export const CELL = { reachable: 0, noWayBack: 1, fallsOut: 2 } as const

export const NEEDS = { crouch: 1, sprint: 2 } as const

/** Where the player can stand, as level squares. */
export interface Coverage {
  /** The side of a square, in metres. */
  cell: number
  /** x, y and z of each square's middle, from `origin`, so that 32 bits are enough far out. */
  positions: Float32Array
  origin: Triple
  /** One of `CELL` for each square. */
  kinds: Uint8Array
  /** A sum of `NEEDS` for each square: what the player cannot get there without. */
  needs: Uint8Array
}

/** Sound ground before an intended fall, for a safe volume with a painted shape at the origin. */
export interface SafeSuggestion {
  /** The id of the hazard. */
  hazard: string
  position: Triple
  cell: number
  tiles: Tile[]
}

/** For the editor and the HTML report. They are not in the JSON. */
export interface Extras {
  coverage: Coverage
  safeSuggestions: SafeSuggestion[]
}

export type FindingDraft = Pick<Finding, 'kind' | 'message'> & Partial<Finding>

export function error(draft: FindingDraft): Finding {
  return complete('error', draft)
}

export function warning(draft: FindingDraft): Finding {
  return complete('warning', draft)
}

function complete(
  severity: Severity,
  { kind, message, position = [0, 0, 0], ...rest }: FindingDraft,
): Finding {
  return {
    kind,
    severity,
    message,
    position: rounded(position),
    replay: null,
    objects: [],
    fixes: [],
    ...rest,
  }
}

/** To the millimetre. */
export function rounded([x, y, z]: Readonly<Triple>): Triple {
  const round = (value: number): number => Math.round(value * 1000) / 1000 + 0
  return [round(x), round(y), round(z)]
}

export function failsLevel({ severity, accepted }: Finding): boolean {
  return severity === 'error' && accepted === undefined
}

/** Findings of one kind keep their order. */
export function worstFirst(findings: Finding[]): Finding[] {
  const kinds = Object.keys(KIND_TITLES)
  const tier = (finding: Finding): number =>
    failsLevel(finding) ? 0 : finding.accepted === undefined ? 1 : 2
  return findings.toSorted((a, b) => tier(a) - tier(b) || kinds.indexOf(a.kind) - kinds.indexOf(b.kind))
}

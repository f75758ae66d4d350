import { distance, fromTriple, subtract, vec3 } from '../../geometry/vec3.ts'
import type { BakedLevel } from '../../play/baked.ts'
import { withPlayer, type PlayerChange } from '../../play/replay.ts'
import type { Checked } from '../check-baked.ts'
import { CELL, rounded, warning, type Coverage, type Finding, type FindingKind } from '../report.ts'
import { followWalkthrough } from './follow.ts'

type Figure = keyof PlayerChange

/** In the order in which they are suspected. */
const FIGURES: Record<Figure, { name: string; unit: string }> = {
  jumpHeight: { name: 'jump height', unit: 'm' },
  stepHeight: { name: 'step height', unit: 'm' },
  speed: { name: 'speed', unit: 'm/s' },
  sprintSpeed: { name: 'sprint speed', unit: 'm/s' },
  reach: { name: 'reach', unit: 'm' },
}

const FAULTS: Partial<Record<FindingKind, { outcome: string; cell?: number }>> = {
  unwinnable: { outcome: 'cannot win' },
  leak: { outcome: 'can fall out of the world', cell: CELL.fallsOut },
  trap: { outcome: 'can be trapped', cell: CELL.noWayBack },
  softlock: { outcome: 'can lose the way to the goal' },
  skippable: { outcome: 'can skip something required' },
}

/** Two checks place one fault no further apart than this, in metres. */
const SAME_PLACE = 2.5
/** A step must stay under the player's height. */
const HIGHEST_STEP = 0.95

export interface Margins {
  findings: Finding[]
  assumptions: string[]
}

/** A whole check of the level or game with another player. `who` is for showing progress. */
export type CheckAs = (levels: BakedLevel[], who: string) => Promise<Checked>

/** What goes wrong for a player `percent` weaker or stronger, and not for the level's own. */
export async function findFragile(
  levels: BakedLevel[],
  plain: Checked,
  percent: number,
  check: CheckAs,
): Promise<Margins> {
  const figuresOf = (baked: BakedLevel, some: Figure[]): Figure[] =>
    some.filter((figure) => baked.logic.player[figure])
  const figures = (Object.keys(FIGURES) as Figure[]).filter((figure) =>
    levels.some(({ logic }) => logic.player[figure]),
  )
  const margins: Margins = {
    findings: [],
    assumptions: [
      `Margins were tried with ${listed(figures.map((figure) => FIGURES[figure].name))} all ${percent}% lower, and all ${percent}% higher. A mix of lower and higher was not.`,
    ],
  }
  for (const [word, factor] of [
    ['weaker', 1 - percent / 100],
    ['stronger', 1 + percent / 100],
  ] as const) {
    const changeOf = (baked: BakedLevel, some: Figure[]): PlayerChange =>
      Object.fromEntries(figuresOf(baked, some).map((figure) => [figure, scaled(baked, figure, factor)]))
    const checkWith = remembering((some) =>
      check(
        levels.map((baked) => withPlayer(baked, changeOf(baked, some))),
        `A ${word} player`,
      ),
    )
    const whole = await checkWith(figures)
    if (!whole.report.explored.complete || whole.report.findings.some(({ kind }) => kind === 'undecided'))
      margins.assumptions.push(
        `The check of the ${word} player was not settled, and may have missed a fault.`,
      )
    for (const fault of whole.report.findings.filter((finding) => isNew(finding, plain))) {
      const { needed, shown } = await blame(fault, figures, checkWith)
      const baked = levels[placeOf(plain, shown)]
      const finding = await describe(shown, changeOf(baked, needed), baked, plain)
      // A replay gives one player's figures to every level.
      const changes = new Set(levels.map((one) => JSON.stringify(changeOf(one, needed))))
      margins.findings.push(changes.size === 1 ? finding : { ...finding, replay: null })
    }
  }
  return margins
}

/** Of its level, among those of a game. */
function placeOf({ report }: Checked, { level }: Finding): number {
  return report.levels?.findIndex((one) => one.level === level) ?? 0
}

function scaled({ logic: { player } }: BakedLevel, figure: Figure, factor: number): number {
  const most = figure === 'stepHeight' ? Math.max(player.stepHeight, HIGHEST_STEP * player.height) : Infinity
  return Number(Math.min(most, (player[figure] ?? 0) * factor).toPrecision(6))
}

function remembering(check: (some: Figure[]) => Promise<Checked>): typeof check {
  const known = new Map<string, Checked>()
  return async (some) => {
    const checked = known.get(some.join()) ?? (await check(some))
    known.set(some.join(), checked)
    return checked
  }
}

function isNew(finding: Finding, plain: Checked): boolean {
  if (!FAULTS[finding.kind] || twinIn(plain, finding)) return false
  // A level that cannot be won has not had its dead ends listed.
  return finding.kind === 'leak' || !plain.report.findings.some(({ kind }) => kind === 'unwinnable')
}

/** The same fault in another check. One long edge or wide pit may be pinned anywhere along it. */
function twinIn(checked: Checked, finding: Finding): Finding | undefined {
  const { kind, position, message, level } = finding
  const extras = checked.levelExtras?.[placeOf(checked, finding)] ?? checked.extras
  const gapTo = (other: Finding): number => distance(fromTriple(other.position), fromTriple(position))
  const alike = checked.report.findings
    .filter((other) => other.kind === kind && other.level === level)
    .sort((a, b) => gapTo(a) - gapTo(b))
  const cell = FAULTS[kind]?.cell
  if (kind === 'unwinnable' || (cell !== undefined && hasCellNear(extras.coverage, cell, position)))
    return alike.at(0)
  return alike.find(
    (other) => gapTo(other) <= SAME_PLACE || (cell === undefined && other.message === message),
  )
}

function hasCellNear({ kinds, positions, origin }: Coverage, kind: number, at: Finding['position']): boolean {
  const place = subtract(fromTriple(at), fromTriple(origin))
  return kinds.some(
    (other, cell) =>
      other === kind && distance(vec3(...positions.subarray(cell * 3, cell * 3 + 3)), place) <= SAME_PLACE,
  )
}

/** The one figure that brings the fault about or, failing that, a set of which none can be spared. */
async function blame(
  fault: Finding,
  figures: Figure[],
  checkWith: (some: Figure[]) => Promise<Checked>,
): Promise<{ needed: Figure[]; shown: Finding }> {
  for (const figure of figures) {
    const shown = twinIn(await checkWith([figure]), fault)
    if (shown) return { needed: [figure], shown }
  }
  let blamed = { needed: figures, shown: fault }
  for (const spared of figures.toReversed()) {
    const needed = blamed.needed.filter((figure) => figure !== spared)
    const shown = needed.length > 1 && twinIn(await checkWith(needed), fault)
    if (shown) blamed = { needed, shown }
  }
  return blamed
}

async function describe(
  fault: Finding,
  player: PlayerChange,
  baked: BakedLevel,
  plain: Checked,
): Promise<Finding> {
  const figures = (Object.keys(player) as Figure[]).map((figure) => {
    const { name, unit } = FIGURES[figure]
    const [changed, own] = [player[figure] ?? 0, baked.logic.player[figure] ?? 0].map((n) =>
      Number(n.toPrecision(3)),
    )
    return `a ${name} of ${changed} ${unit} in place of ${own} ${unit}`
  })
  const { walkthrough } = plain.report
  const attempt =
    fault.kind === 'unwinnable' && walkthrough && !baked.logic.inGame
      ? await followWalkthrough(baked, walkthrough, player)
      : undefined
  const replay = attempt?.replay ?? fault.replay
  const detail = attempt
    ? 'They follow the walkthrough as far as here.'
    : fault.kind === 'leak'
      ? ''
      : fault.message
  return warning({
    kind: 'fragile',
    message: `With ${listed(figures)}, the player ${FAULTS[fault.kind]?.outcome}. ${detail}`.trim(),
    position: rounded(attempt?.position ?? fault.position),
    replay: replay && { ...replay, player },
    objects: fault.objects,
    fixes: fault.fixes,
    ...(fault.level !== undefined && { level: fault.level }),
    ...(!attempt && fault.steps && { steps: fault.steps }),
  })
}

function listed(parts: string[]): string {
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts.join('')
}

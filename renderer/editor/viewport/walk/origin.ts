import type { Arrival } from '../../../../core/check/report.ts'
import type { Carried } from '../../../../core/play/campaign/travel.ts'
import type { CampaignPlan } from '../../../player/protocol.ts'
import type { Editor } from '../../document/editor.ts'
import { itemNameIn, withGameDeclarations } from '../../document/game/in-game.ts'
import { levelStore } from '../../document/per-level.ts'

/** Where in a game a walk begins, and with what. A level alone needs none. */
export type Origin = Required<Pick<CampaignPlan, 'paths' | 'level'>> & Pick<CampaignPlan, 'carried'>

export interface ArrivalChoice {
  label: string
  /** Absent for empty hands, and each variable as it is declared. */
  carried?: Carried
}

/** By label, which outlasts a new check. With none, it is the first. */
export const chosenArrival = levelStore<{ label?: string }>({})

export function startOfGame({ game }: Editor): Origin | undefined {
  return game && { paths: game.file.levels, level: 0 }
}

export function startOfLevel(editor: Editor): Origin | undefined {
  const { game } = editor
  return game && { paths: game.file.levels, level: game.placeOf(editor), carried: arrivalOf(editor).carried }
}

/** Only such a walk can be run again from a file. */
export function isFromTheStart(origin: Origin | undefined): boolean {
  return !origin || (origin.level === 0 && !origin.carried)
}

export function arrivalOf(editor: Editor): ArrivalChoice {
  const choices = arrivalChoices(editor)
  return choices.find(({ label }) => label === chosenArrival.of(editor).getState().label) ?? choices[0]
}

/** What the last check found that a player can come into this level with, the walkthrough's first. */
export function arrivalChoices(editor: Editor): ArrivalChoice[] {
  const { game } = editor
  if (!game || game.placeOf(editor) === 0) return [{ label: 'Nothing' }]
  const levels = game.searches.state.result?.report.levels
  const arrivals = levels?.find(({ level }) => level === game.pathOf(editor))?.arrivals ?? []
  const choices = arrivals.map((arrival) => choiceOf(editor, arrival))
  const all = choices.some(({ carried }) => !carried) ? choices : [...choices, { label: 'Nothing' }]
  return all.filter(({ label }, at) => all.findIndex((other) => other.label === label) === at)
}

function choiceOf(editor: Editor, { inventory, variables, canWin }: Arrival): ArrivalChoice {
  const { variables: declared = [] } = withGameDeclarations(editor)
  const held = [...new Set(inventory)].map((id) => {
    const count = inventory.filter((other) => other === id).length
    return `${itemNameIn(editor, id)}${count > 1 ? ` ×${count}` : ''}`
  })
  const values = Object.entries(variables).map(([id, value]) => ({ id, value }))
  const changed = values
    .filter(({ id, value }) => declared.find((variable) => variable.id === id)?.value !== value)
    .map(({ id, value }) => `${id} = ${JSON.stringify(value)}`)
  const words = [...held, ...changed].join(', ')
  return {
    label: `${words || 'Nothing'}${canWin ? '' : ' (cannot win)'}`,
    carried:
      words === ''
        ? undefined
        : { inventory: inventory.toSorted(), variables: values.sort((a, b) => (a.id < b.id ? -1 : 1)) },
  }
}

import { messageOf } from '../../../../core/level/input-error.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { castOf } from '../../../../core/play/bake/cast.ts'
import type { Logic } from '../../../../core/play/baked.ts'
import { asListed, asThing } from '../../../../core/play/scripts/arguments.ts'
import { asListener, HANDLER_NAMES } from '../../../../core/play/scripts/listening.ts'
import { stringsIn } from '../../../../core/play/scripts/script-text.ts'

const CALL = /\b(?:on|game)\s*\.\s*(\w+)\s*\(([^()]*)$/
const STRING = /(['"`])(?:\\.|(?!\1).)*\1/g

/** What a walk or the checker would say of a string that TypeScript refuses as an id. `before` is the code up to it. */
export function explainWrongId(
  level: Level,
  types: string,
  before: string,
  literal: string,
): string | undefined {
  const [, call, earlier = ''] = CALL.exec(before) ?? []
  const id = stringsIn(literal).at(0)
  const parameters = new RegExp(`^  ${call}\\((.*)`, 'm').exec(types)?.[1].split(', ')
  const type = /: (\w+Id)\b/.exec(parameters?.[earlier.replace(STRING, '').split(',').length - 1] ?? '')?.[1]
  if (type === undefined || id === undefined) return undefined

  const { things, members } = castOf(level)
  // As much of the logic as is asked about, which needs no baking.
  const logic = { things, objectIds: members.map((member) => member.id) } as unknown as Logic
  const when =
    call === 'useItem' ? 'use' : Object.entries(HANDLER_NAMES).find(([, name]) => name === call)?.[0]
  try {
    if (type === 'ItemId') asListed([], id, 'item')
    else if (type === 'DialogueId') asListed([], id, 'dialogue')
    else if (when) asListener(logic, { when, from: id })
    else asThing(logic, id)
    return type === 'LiftId' ? `${JSON.stringify(id)} is not a lift.` : undefined
  } catch (error) {
    return messageOf(error)
  }
}

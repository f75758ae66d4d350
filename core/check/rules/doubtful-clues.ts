import { dressingOf } from '../../level/dressing/dressing.ts'
import { place } from '../../level/placement.ts'
import { findObject } from '../../level/structure.ts'
import { traitsOf } from '../../play/roles/roles.ts'
import { warning } from '../report.ts'
import { placedAt, type Rule } from './rule.ts'

/** Digits that read as one number, such as `1879` or `1-8-7-9`. */
const NUMBER = /\d(?:[ ,.\-–/]{0,2}\d)*/g
/** A shorter number, as in "room 12", is taken to be part of a riddle. */
const FEWEST_DIGITS = 3

export const doubtfulClues: Rule = function* ({ level }, { missing }) {
  for (const { id, role } of level.objects) {
    if (!role || !('code' in role)) continue
    if (role.clue === undefined) {
      const message = `The code lock "${id}" has no clue, so the check takes the player to know its code. Choose the note or sign that tells it.`
      yield warning({ kind: 'doubtful-clue', message, ...placedAt(level, id) })
      continue
    }
    const object = findObject(level, role.clue)
    const clueObject = object && place(level, object).at(0)
    const clue = object?.role
    const objects = [id, role.clue]
    const doubt = (message: string): ReturnType<typeof warning> =>
      warning({ kind: 'doubtful-clue', message, ...placedAt(level, id), objects })
    if (clue && 'picture' in clue && clue.picture) {
      // What a picture shows cannot be judged, so other numbers in the text prove nothing.
      if (missing.has(clue.picture)) yield doubt(`The clue to "${id}" is a picture that is missing.`)
      continue
    }
    if (clueObject && traitsOf(clue).passive && !dressingOf(clueObject)?.letterings.length) {
      yield doubt(
        `The clue "${role.clue}" shows nothing. A sign needs text, and a box or cylinder to bear it.`,
      )
      continue
    }
    if (!clue || !('text' in clue)) continue
    const words = `${'title' in clue ? clue.title : ''}\n${clue.text ?? ''}`
    const given = otherNumberIn(words, role.code.trim())
    if (given !== undefined)
      yield doubt(`The clue "${role.clue}" gives ${given}, but the code of "${id}" is ${role.code}.`)
  }
}

/** What a player would take for the code, if the words do not give the real one. */
function otherNumberIn(words: string, code: string): string | undefined {
  const digitsOf = (text: string): string => text.replace(/\D/g, '')
  if (!/^\d+$/.test(code)) return undefined
  const numbers = words.match(NUMBER) ?? []
  const pieces: string[] = words.match(/\d+/g) ?? []
  // The code may be spread over the note: "first 18, then 79".
  const isGiven = pieces.some((_, from) => {
    let joined = ''
    for (let at = from; at < pieces.length && joined.length < code.length; at++) joined += pieces[at]
    return joined === code
  })
  if (isGiven) return undefined
  if (pieces.join('').length === code.length) return numbers.join(', ')
  return (
    numbers.find((number) => digitsOf(number).length === code.length) ??
    numbers.find((number) => digitsOf(number).length >= FEWEST_DIGITS)
  )
}

import { findObject } from '../../level/structure.ts'
import { warning } from '../report.ts'
import { placedAt, type Rule } from './rule.ts'

/** Digits that read as one number, such as `1879` or `1-8-7-9`. */
const NUMBER = /\d(?:[ ,.\-–/]{0,2}\d)*/g
/** A shorter number, as in "room 12", is taken to be part of a riddle. */
const FEWEST_DIGITS = 3

export const doubtfulClues: Rule = function* ({ level }) {
  for (const { id, role } of level.objects) {
    if (!role || !('code' in role)) continue
    if (role.clue === undefined) {
      const message = `The code lock "${id}" has no clue, so the check takes the player to know its code. Choose the note that tells it.`
      yield warning({ kind: 'doubtful-clue', message, ...placedAt(level, id) })
      continue
    }
    const clue = findObject(level, role.clue)?.role
    if (!clue || !('text' in clue)) continue
    const words = `${'title' in clue ? clue.title : ''}\n${clue.text ?? ''}`
    const given = otherNumberIn(words, role.code.trim())
    if (given === undefined) continue
    yield warning({
      kind: 'doubtful-clue',
      message: `The clue "${role.clue}" gives ${given}, but the code of "${id}" is ${role.code}.`,
      ...placedAt(level, id),
      objects: [id, role.clue],
    })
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

import type { z } from 'zod'
import { findNestingFault } from '../nesting.ts'
import { levelSchema, type Level } from '../schema/level.ts'
import { isRecord } from '../schema/tree.ts'

export interface LevelFault {
  path: (string | number)[]
  /** A sentence that names the field. */
  reason: string
}

const TYPE_WORDS: Record<string, string> = {
  number: 'a number',
  int: 'a whole number',
  string: 'text in double quotes',
  boolean: 'true or false',
  array: 'a list in [ ]',
  tuple: 'a list in [ ]',
  object: 'a set of fields in { }',
}

/** The first thing that keeps this value from being a level, in a designer's words. */
export function findLevelFault(value: unknown): LevelFault | undefined {
  const fault = findSchemaFault(levelSchema, value)
  if (fault) return fault
  const nesting = findNestingFault(value as Level)
  return nesting && { path: ['objects', nesting.index, nesting.field], reason: `${nesting.reason}.` }
}

export function findSchemaFault(schema: z.ZodType, value: unknown): LevelFault | undefined {
  const issue = schema.safeParse(value).error?.issues[0]
  if (!issue) return undefined
  const path = issue.path.filter((key) => typeof key !== 'symbol')
  const found = valueAt(value, path)
  const complaint = found === undefined && issue.code !== 'custom' ? 'is missing' : explain(issue, found)
  return { path, reason: `${nameField(value, path)} ${complaint}.` }
}

function valueAt(root: unknown, path: LevelFault['path']): unknown {
  return path.reduce((part, key) => (part as Record<string | number, unknown> | undefined)?.[key], root)
}

function nameField(root: unknown, path: LevelFault['path']): string {
  const dotted = (keys: LevelFault['path']): string =>
    keys.map((key, at) => (typeof key === 'number' ? `[${key}]` : at > 0 ? `.${key}` : key)).join('')
  const owner = valueAt(root, path.slice(0, 2))
  const named = path.length > 2 && isRecord(owner) && typeof owner.id === 'string'
  return named ? `${dotted(path.slice(2))} of "${String(owner.id)}"` : dotted(path)
}

function explain(issue: z.core.$ZodIssue, found: unknown): string {
  const shown = typeof found === 'number' ? String(found) : JSON.stringify(found ?? null).slice(0, 60)
  const oneOf = (choices: readonly unknown[]): string =>
    `must be ${choices.length > 1 ? 'one of ' : ''}${choices.map((choice) => JSON.stringify(choice)).join(', ')}, not ${shown}`
  const counted = Array.isArray(found)
    ? ' entries long'
    : typeof found === 'string'
      ? ' characters long'
      : `, not ${shown}`
  switch (issue.code) {
    case 'invalid_type':
      return `must be ${TYPE_WORDS[issue.expected] ?? issue.expected}, not ${shown}`
    case 'invalid_value':
      return oneOf(issue.values)
    case 'invalid_union':
      return 'options' in issue && Array.isArray(issue.options) ? oneOf(issue.options) : `cannot be ${shown}`
    case 'too_small':
      return found === ''
        ? 'must not be empty'
        : `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}${counted}`
    case 'too_big':
      return `must be at most ${issue.maximum}${counted}`
    default:
      return issue.message
  }
}

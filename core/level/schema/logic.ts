import { z } from 'zod'
import { clip, name, projectPath, reference, seconds, stop, text, variableValue } from './values.ts'

const object = reference('object')
const item = reference('item')
const variable = reference('variable')

export const conditionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('has'), item }).meta({ title: 'Player has' }),
  z.object({ type: z.literal('lacks'), item }).meta({ title: 'Player lacks' }),
  z.object({ type: z.literal('is-on'), object }).meta({ title: 'Is on or open' }),
  z.object({ type: z.literal('is-off'), object }).meta({ title: 'Is off or closed' }),
  z
    .object({
      type: z.literal('is-at'),
      object,
      stop: stop.meta({ title: 'Position', description: "The dial's position, or the lift's stop, from 0." }),
    })
    .meta({ title: 'Dial or lift is at' }),
  z
    .object({
      type: z.literal('variable'),
      variable,
      is: z.enum(['equal', 'unequal', 'below', 'above']).default('equal'),
      value: variableValue,
    })
    .meta({ title: 'Variable' }),
])

export const actionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('open'), object }).meta({ title: 'Open or turn on' }),
  z.object({ type: z.literal('close'), object }).meta({ title: 'Close or turn off' }),
  z.object({ type: z.literal('toggle'), object }).meta({ title: 'Toggle' }),
  z
    .object({
      type: z.literal('move'),
      object,
      stop: stop.optional().describe('With none, it goes to the next stop.'),
    })
    .meta({ title: 'Send lift or dial' }),
  z.object({ type: z.literal('show'), object }).meta({ title: 'Show' }),
  z.object({ type: z.literal('hide'), object }).meta({ title: 'Hide' }),
  z.object({ type: z.literal('give'), item }).meta({ title: 'Give item' }),
  z.object({ type: z.literal('take'), item }).meta({ title: 'Take item' }),
  z.object({ type: z.literal('set'), variable, value: variableValue }).meta({ title: 'Set variable' }),
  z
    .object({ type: z.literal('add'), variable, amount: z.number().default(1) })
    .meta({ title: 'Add to variable' }),
  z
    .object({ type: z.literal('say'), text, speaker: z.string().max(200).default('') })
    .meta({ title: 'Show subtitle' }),
  z
    .object({ type: z.literal('dialogue'), dialogue: reference('dialogue') })
    .meta({ title: 'Start dialogue' }),
  z.object({ type: z.literal('objective'), text }).meta({ title: 'Set objective' }),
  z
    .object({ type: z.literal('sound'), source: projectPath('sound'), at: object.optional() })
    .meta({ title: 'Play sound' }),
  z
    .object({
      type: z.literal('animate'),
      object,
      clip: clip
        .optional()
        .meta({ description: 'With none, what wires have played on it stops.', whenAbsent: 'Stop' }),
      loop: z.boolean().default(false),
    })
    .meta({ title: 'Play animation' }),
  z.object({ type: z.literal('teleport'), to: object }).meta({ title: 'Teleport player' }),
  z.object({ type: z.literal('safe-point'), object }).meta({ title: 'Set safe point' }),
  z.object({ type: z.literal('win') }).meta({ title: 'Win' }),
])

const guarded = {
  allOf: z.array(conditionSchema).default([]).meta({ title: 'If all of' }),
  anyOf: z.array(conditionSchema).default([]).meta({ title: 'If any of' }),
  do: z.array(actionSchema).default([]),
}

export const wireSchema = z.object({
  from: object.optional().describe('Absent for the events of the level itself: start and combine.'),
  when: z.enum(['start', 'use', 'enter', 'leave', 'pickup', 'on', 'off', 'arrive', 'combine']),
  with: item.optional().describe('For use: when this item is used on it, in place of a bare hand.'),
  stop: stop.optional().describe('For arrive: only at this stop.'),
  makes: item.optional().describe('For combine: only when this item is made.'),
  delay: seconds.default(0).describe('The conditions are tested before the wait.'),
  ...guarded,
})

export const dialogueSchema = z.object({
  id: name,
  speaker: z.string().max(200).default(''),
  text: text.default(''),
  choices: z
    .array(z.object({ text: z.string().max(1000), ...guarded }))
    .max(9)
    .default([]),
})

export const itemSchema = z.object({
  id: name,
  name: z.string().max(200).optional().describe('As the player reads it.'),
  description: text.default('').describe('Shown when the player inspects it.'),
  looksLike: object
    .optional()
    .describe('What the inventory shows. By default, the object that it is picked up as.'),
})

export const recipeSchema = z.object({ combine: item, with: item, makes: item })

export const variableSchema = z.object({ id: name, value: variableValue.meta({ title: 'Starts as' }) })

export type Wire = z.input<typeof wireSchema>
export type WireEvent = Wire['when']
export type WireAction = z.input<typeof actionSchema>
export type Condition = z.input<typeof conditionSchema>
/** With every default filled in. */
export type FullWire = z.output<typeof wireSchema>
export type FullAction = z.output<typeof actionSchema>
export type FullCondition = z.output<typeof conditionSchema>
export type Dialogue = z.output<typeof dialogueSchema>
export type Recipe = z.output<typeof recipeSchema>
export type VariableValue = z.input<typeof variableValue>

import { z } from 'zod'
import { MOST_STOPS, colour, name, point, projectPath, reference, seconds, stop, text } from './values.ts'

// What each role stores. How it behaves is in core/play/roles.

const spawn = z
  .object({ type: z.literal('spawn') })
  .meta({ title: 'Spawn', description: 'Where the player starts.' })

const goal = z
  .object({
    type: z.literal('goal'),
    // Both name something outside this level, so they are not marked as references.
    leadsTo: z.string().max(1000).optional().meta({
      format: 'level',
      description: 'In a game, the level that it leads to. With none, it leads to the next.',
    }),
    arriveAt: z.string().max(1000).optional().meta({
      format: 'entrance',
      description: 'The object in that level where the player arrives. With none, it is the spawn.',
    }),
  })
  .meta({ title: 'Goal', description: 'Entering it wins the level, or leads to another in a game.' })

const safe = z
  .object({
    type: z.literal('safe'),
    returnPoints: z
      .array(z.object({ position: point, yaw: z.number().default(0).meta({ title: 'Facing', unit: '°' }) }))
      .default([])
      .describe(
        "Return points moved by hand, in the volume's own space. A patch with none gets one placed for it.",
      ),
  })
  .meta({
    title: 'Safe volume',
    description: 'After a fall, the player is put back in the last one they stood in.',
  })

const hazard = z
  .object({ type: z.literal('hazard') })
  .meta({ title: 'Hazard', description: 'Touching it puts the player back at their safe point.' })

const trigger = z
  .object({
    type: z.literal('trigger'),
    once: z.boolean().default(false).describe('Fires only the first time.'),
  })
  .meta({ title: 'Trigger', description: 'Tells wires and scripts when the player enters and leaves.' })

const item = z
  .object({ type: z.literal('item'), item: reference('item').describe('What the player gets.') })
  .meta({ title: 'Item', description: 'The player can pick it up.' })

const door = z
  .object({
    type: z.literal('door'),
    needs: reference('item').optional().describe('The item that unlocks it.'),
    consumes: z.boolean().default(false).describe('Unlocking uses the item up.'),
    byHand: z
      .boolean()
      .default(true)
      .describe('The player can open it. Otherwise only wires and scripts can.'),
    closes: z.boolean().default(false).describe('The player can close it again.'),
    // With no default, a level that does not use it bakes as it always did, and its saved games still fit.
    reopens: z.boolean().optional().describe('It opens again if it meets the player while closing.'),
    motion: z
      .enum(['slide-up', 'slide-down', 'slide-left', 'slide-right', 'hinge-left', 'hinge-right'])
      .default('slide-up')
      .describe('It slides by its own size, or turns about its left or right edge.'),
    angle: z
      .number()
      .min(-180)
      .max(180)
      .default(90)
      .meta({ unit: '°', description: 'How far a hinged door turns.' }),
    duration: seconds.default(0.8).describe('How long it takes to open.'),
    open: z.boolean().default(false).meta({ title: 'Starts open' }),
  })
  .meta({ title: 'Door', description: 'Slides or swings open, and may need a key.' })

const lever = z
  .object({
    type: z.literal('switch'),
    on: z.boolean().default(false).meta({ title: 'Starts on' }),
    once: z.boolean().default(false).describe('It stays as it is after the first use.'),
  })
  .meta({ title: 'Switch', description: 'A lever or button that the player turns on and off.' })

const plate = z
  .object({
    type: z.literal('plate'),
    byPlayer: z.boolean().default(true).describe('Standing on it holds it down.'),
    // Its default is not filled in, as with a door's `reopens`.
    byCrate: z.boolean().optional().meta({ default: true, description: 'A crate on it holds it down.' }),
    takes: reference('item').optional().describe('An item that can be left on it to hold it down.'),
  })
  .meta({ title: 'Pressure plate', description: 'On while the player, a crate or an item holds it down.' })

const socket = z
  .object({
    type: z.literal('socket'),
    takes: reference('item').describe('The item that fits.'),
    givesBack: z.boolean().default(true).describe('The player can take the item out again.'),
    filled: z.boolean().default(false).meta({ title: 'Starts filled' }),
  })
  .meta({ title: 'Socket', description: 'On while it holds its item.' })

const codeLock = z
  .object({
    type: z.literal('code-lock'),
    code: name.describe('What the player must enter.'),
    clue: reference('object')
      .optional()
      .describe('The note or sign that tells the code. The checker reads it first.'),
  })
  .meta({ title: 'Code lock', description: 'Turns on when the player enters the code.' })

const lift = z
  .object({
    type: z.literal('lift'),
    stops: z
      .array(point)
      .min(1)
      .max(16)
      .default([[0, 3, 0]])
      .describe('Stops 1, 2 and so on, in metres along its own axes from where it starts, which is stop 0.'),
    speed: z.number().min(0.1).max(20).default(1.5).meta({ unit: 'm/s' }),
    moves: z
      .enum(['when-used', 'when-told', 'always'])
      .default('when-used')
      .describe('To the next stop when the player uses it, only for wires and scripts, or round and round.'),
    pause: seconds.default(2).describe('How long one that always moves waits at each stop.'),
  })
  .meta({ title: 'Lift', description: 'A platform that carries the player between stops.' })

const dial = z
  .object({
    type: z.literal('dial'),
    positions: z
      .int()
      .min(2)
      .max(MOST_STOPS)
      .default(4)
      .describe('How many it has. They are counted from 0.'),
    start: stop.default(0).meta({ title: 'Starts at' }),
    symbols: z
      .array(z.string().max(20))
      .max(MOST_STOPS)
      .default([])
      .describe('What it shows at each position, from 0. With none, it shows the number.'),
  })
  .meta({ title: 'Dial', description: 'Each use turns it to its next position, and round again.' })

const ladder = z
  .object({
    type: z.literal('ladder'),
    speed: z.number().min(0.1).max(20).default(2).meta({ unit: 'm/s', description: 'Up and down.' }),
  })
  .meta({ title: 'Ladder', description: 'A volume against a wall. Walking at the wall inside it climbs.' })

const crate = z.object({ type: z.literal('crate') }).meta({
  title: 'Crate',
  description: 'The player can carry it, stack it, stand on it and leave it on a plate.',
})

const teleporter = z
  .object({
    type: z.literal('teleporter'),
    to: reference('object').describe('The player arrives at this object.'),
  })
  .meta({ title: 'Teleporter', description: 'Entering it moves the player elsewhere.' })

const note = z
  .object({
    type: z.literal('note'),
    title: z.string().max(200).default(''),
    text: text.default(''),
    picture: projectPath('image').optional().describe('Shown above the text.'),
  })
  .meta({ title: 'Note', description: 'The player can read it.' })

const sign = z
  .object({
    type: z.literal('sign'),
    text: z.string().max(1000).default('').meta({ format: 'multiline' }),
    textColor: colour.optional().meta({ title: 'Text colour', description: 'With none, black or white.' }),
  })
  .meta({
    title: 'Sign',
    description: 'Shows text on the broad faces of a box or cylinder, as large as fits.',
  })

const story = z
  .object({ type: z.literal('story'), speaker: z.string().max(200).default(''), text: text.default('') })
  .meta({ title: 'Line of story', description: 'Shows a subtitle when the player first enters.' })

const prop = z
  .object({
    type: z.literal('prop'),
    prompt: z
      .string()
      .max(200)
      .default('')
      .describe('With a prompt, such as "Examine", the player can use it.'),
  })
  .meta({ title: 'Prop', description: 'A solid that wires and scripts can show, hide and respond to.' })

const blocker = z
  .object({ type: z.literal('blocker') })
  .meta({ title: 'Blocker', description: 'An invisible wall or floor.' })

const cut = z
  .object({ type: z.literal('cut') })
  .meta({ title: 'Cut', description: 'Makes a hole in the plain blockout shapes that it overlaps.' })

export const roleSchema = z.discriminatedUnion('type', [
  spawn,
  goal,
  safe,
  hazard,
  trigger,
  item,
  door,
  lever,
  plate,
  socket,
  codeLock,
  lift,
  dial,
  ladder,
  crate,
  teleporter,
  note,
  sign,
  story,
  prop,
  blocker,
  cut,
])

/** As stored, where a field at its default may be absent. */
export type Role = z.input<typeof roleSchema>
/** With every default filled in. */
export type FullRole = z.output<typeof roleSchema>
export type RoleType = Role['type']

// This layer lies under the roles' traits, so the few that it needs are here.

export function isGoal(role: Role | undefined): role is z.input<typeof goal> {
  return role?.type === 'goal'
}

export function hasReturnPoints(role: Role | undefined): role is z.input<typeof safe> {
  return role?.type === 'safe'
}

export function makesHoles(role: Role | undefined): boolean {
  return role?.type === 'cut'
}

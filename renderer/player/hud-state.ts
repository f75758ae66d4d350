import { distance, fromTriple } from '../../core/geometry/vec3.ts'
import type { Logic } from '../../core/play/baked.ts'
import type { PlayEvent } from '../../core/play/events.ts'
import type { Status } from '../../core/play/status.ts'
import { ticksIn } from '../../core/play/ticks.ts'
import type { Report } from './protocol.ts'

const ON_THE_SPOT = 0.2
const MOST_LINES = 3
const NOTICE_SECONDS = 3
/** A subtitle stays for long enough to read at a slow pace. */
const SUBTITLE_SECONDS = { least: 2.5, aLetter: 0.06 }

export type Screen =
  | { type: 'inventory' }
  | { type: 'note'; title: string; text: string; picture?: string }
  | { type: 'code'; object: string; digits: boolean }

export interface Line {
  text: string
  speaker?: string
  /** The tick at which it goes. */
  until: number
  /** It answers the player's last act, so the next notice takes its place. */
  isAnswer?: boolean
}

/** All that the HUD shows. It is replaced, never changed. */
export interface HudState {
  status: Status
  subtitles: Line[]
  notices: Line[]
  screen?: Screen
  /** The item in the hand, which the next use will offer. */
  held?: string
  /** Counts the times that the player was put back, each of which darkens the view for a moment. */
  falls: number
  /** `watching` is a replay that is playing, and `watched` one that has ended. */
  driver: 'player' | 'watching' | 'watched'
  /** How many times faster than life a replay plays. */
  replaySpeed: number
  paused: boolean
  locked: boolean
  onPad: boolean
}

export const BLANK_HUD: HudState = {
  status: { inventory: [], variables: [], objective: '', won: false },
  subtitles: [],
  notices: [],
  falls: 0,
  driver: 'player',
  replaySpeed: 1,
  paused: false,
  locked: false,
  onPad: false,
}

export function itemName({ items }: Logic, id: string): string {
  return items.find((item) => item.id === id)?.name ?? id
}

/** A player who starts inside a wall or a hazard is put back on the spot in every tick, and should still be able to look round. */
export function goesAnywhere({ cause, from, to }: Extract<PlayEvent, { type: 'moved' }>): boolean {
  return cause === 'teleport' || distance(fromTriple(from), fromTriple(to.position)) > ON_THE_SPOT
}

/** Whether something on the HUD has the controls. */
export function hasScreen({ screen, status }: HudState): boolean {
  return screen !== undefined || status.dialogue !== undefined || status.won
}

/** The same object if nothing that it shows has changed. */
export function hudAfter(
  before: HudState,
  { frames, status }: Pick<Report, 'frames' | 'status'>,
  logic: Logic,
): HudState {
  let hud = before
  for (const { tick, events } of frames) {
    for (const event of events) hud = { ...hud, ...changeFor(hud, event, tick, logic) }
    const lasts = ({ until }: Line): boolean => until > tick
    if (![...hud.subtitles, ...hud.notices].every(lasts))
      hud = { ...hud, subtitles: hud.subtitles.filter(lasts), notices: hud.notices.filter(lasts) }
  }
  if (JSON.stringify(status) === JSON.stringify(hud.status)) return hud
  return { ...hud, status, held: status.inventory.find((item) => item === hud.held) }
}

function changeFor(hud: HudState, event: PlayEvent, tick: number, logic: Logic): Partial<HudState> {
  const adding = (lines: Line[], line: Line): Line[] =>
    [...lines.filter(({ text }) => text !== line.text), line].slice(-MOST_LINES)
  const notice = (text: string, isAnswer = false): Partial<HudState> => ({
    notices: adding(
      hud.notices.filter((line) => !line.isAnswer),
      { text, isAnswer, until: tick + ticksIn(NOTICE_SECONDS) },
    ),
  })
  // A replay goes on without anyone to close a screen.
  const open = (screen: Screen): Partial<HudState> => (hud.driver === 'player' ? { screen } : {})
  switch (event.type) {
    case 'say': {
      const until = tick + ticksIn(SUBTITLE_SECONDS.least + SUBTITLE_SECONDS.aLetter * event.text.length)
      return event.text
        ? { subtitles: adding(hud.subtitles, { text: event.text, speaker: event.speaker, until }) }
        : {}
    }
    case 'notice':
      return notice(event.text, true)
    case 'gained':
      return notice(`You have: ${itemName(logic, event.item)}`)
    case 'returned':
      return notice('The crate is back where it started.')
    case 'read':
      return open({ type: 'note', title: event.title, text: event.text, picture: event.picture })
    case 'level':
      return notice(event.name)
    case 'unkept':
      return open({
        type: 'note',
        title: 'The game has changed since you were here',
        text: event.lines.join('\n\n'),
      })
    case 'ask-code':
      return open({ type: 'code', object: event.object, digits: event.digits })
    case 'moved':
      return event.cause === 'teleport' || !goesAnywhere(event) ? {} : { falls: hud.falls + 1 }
    default:
      return {}
  }
}

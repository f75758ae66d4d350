import { seeded } from '../../collision/testing/wander.ts'
import { toTriple, type Triple } from '../../geometry/vec3.ts'
import type { BakedLevel } from '../../play/baked.ts'
import { quantise, yawTowards, type Command, type Controls } from '../../play/input.ts'
import { inputsOf, Recorder, type Replay } from '../../play/replay.ts'
import { createSimulation, type Snapshot } from '../../play/simulation.ts'

// A judge that shares nothing with the checker: it plays the real game at random, from landmark to landmark.
// It notes each state in which it comes to rest, and which of those it has seen lead to a win.

export interface Landmark {
  at: Triple
  room: number
  /** What can be used from here. */
  object?: string
  /** It is a thing of the puzzle, and not just a place. */
  isThing?: boolean
  /** The landmarks that a straight walk leads to, doors and heights permitting. */
  next: number[]
}

export interface Chart {
  landmarks: Landmark[]
  roomAt: (position: Triple) => number
}

export interface Play {
  won?: Replay
  fell?: Replay
  /** To a state from which many tries have found no win. */
  lost?: Replay
  states: number
}

interface Rest {
  snapshot: Snapshot
  from?: Rest
  /** The inputs from there to here. */
  inputs: Replay['inputs']
  sources: Set<Rest>
  room: number
  tries: number
  wins: boolean
}

/** Tries from a state, and from each that follows it, before it counts as lost. */
const TRIES_TO_LOSE = 150
const LONGEST_WAIT = 40 * 60

/** Plays for about `ticks`, from the spawn or from the end of `after`. With `untilWon`, it stops at a win. */
export async function playAtRandom(
  baked: BakedLevel,
  { landmarks, roomAt }: Chart,
  {
    seed = 1,
    ticks = 150_000,
    after,
    untilWon,
  }: { seed?: number; ticks?: number; after?: Replay; untilWon?: boolean },
): Promise<Play> {
  const random = seeded(seed)
  const pick = <T>(list: T[]) => list[Math.floor(random(0, list.length))]
  const game = await createSimulation(baked)
  const { things, tracks, recipes, player } = baked.logic
  const endless = tracks.map(({ thing }) => JSON.stringify(things[thing].role).includes('"always"'))
  const rests = new Map<string, Rest>()
  const play: Play = { states: 0 }
  let recorder = new Recorder()
  let last: Rest | undefined
  let spent = 0

  const feet = () => toTriple(game.walker.position)
  const gapTo = ([x, , z]: Triple) => Math.hypot(x - game.walker.position.x, z - game.walker.position.z)
  const replayOf = (rest: Rest | undefined, tail: Replay['inputs'] = []): Replay => {
    const parts = [tail]
    for (let at = rest; at; at = at.from) parts.unshift(at.inputs)
    return { ...new Recorder().replay(), inputs: parts.flat() }
  }
  function markWinning(rest: Rest | undefined) {
    const queue = rest && !rest.wins ? new Set([rest]) : []
    for (const one of queue) {
      one.wins = true
      for (const source of one.sources) if (!source.wins) (queue as Set<Rest>).add(source)
    }
  }

  /** Inputs since the try began, which is where its snapshots came from. */
  let origin: Rest | undefined
  function step(controls: Controls) {
    if (game.state.won) return
    const input = quantise(controls)
    recorder.add(input)
    spent++
    for (const event of game.step(input)) {
      if (event.type === 'moved' && event.cause === 'fell')
        play.fell ??= replayOf(origin, recorder.replay().inputs)
      if (event.type !== 'won') continue
      play.won ??= replayOf(origin, recorder.replay().inputs)
      markWinning(last)
    }
  }

  const isStill = () =>
    game.walker.grounded &&
    game.state.timers.length === 0 &&
    game.state.movers.every(({ stop, place }, n) => endless[n] || place === tracks[n].stops[stop])

  function noteRest() {
    if (game.state.won || !isStill()) return
    const snapshot = game.snapshot()
    const { movers, ...puzzle } = snapshot.puzzle
    const stops = movers.map(({ stop }, n) => (endless[n] ? 0 : stop))
    const key = JSON.stringify([
      roomAt(feet()),
      Math.round(feet()[1] - landmarks[0].at[1]),
      snapshot.inside,
      puzzle,
      stops,
    ])
    const rest = rests.get(key) ?? {
      snapshot,
      from: origin,
      inputs: recorder.replay().inputs,
      sources: new Set(),
      room: roomAt(feet()),
      tries: 0,
      wins: false,
    }
    rests.set(key, rest)
    if (last) rest.sources.add(last)
    if (rest.wins) markWinning(last)
    last = rest
  }

  function wait(most: number, untilStill: boolean) {
    for (let tick = 0; tick < most && !game.state.won && !(untilStill && isStill()); tick++) step({})
  }

  /** Whether it got there. Where it is held up it edges aside, and waits for as long as something moves. */
  function walkTo({ at, object }: Landmark, most: number, jumps: number) {
    const close = object !== undefined && random() < 0.8 ? random(0.5, 1.5) : 0.15
    let [held, side] = [0, 0]
    for (let tick = 0; tick < most && !game.state.won; tick++) {
      const [x, , z] = feet()
      const gap = gapTo(at)
      if (gap <= close) return true
      step({ forward: 1, right: side, yaw: yawTowards(at[0] - x, at[2] - z), jump: random() < jumps })
      if (gap - gapTo(at) > player.speed / 240) {
        if (random() < 0.1) side = 0
      } else if (++held % 8 === 0) side = pick([-1, 0, 0, 1])
      if (held > (isStill() && !endless.includes(true) ? 30 : 400)) break
    }
    return object !== undefined && gapTo(at) < player.reach
  }

  function use(object: string) {
    const role = things.find(({ id }) => id === object)?.role
    let command: Command = { type: 'use', object }
    // As the checker does, it enters a code only once it has read the clue.
    if (role && 'code' in role) {
      const clue = game.state.things[things.findIndex(({ id }) => id === role.clue)]
      if (Object.values(clue ?? { read: true }).includes(true))
        command = { type: 'enter-code', object, code: role.code }
    }
    step({ command })
    for (const { combine, with: other } of recipes)
      if ([combine, other].every((item) => game.state.inventory.includes(item)) && random() < 0.7)
        step({ command: { type: 'combine', item: combine, with: other } })
  }

  function routeTo(goal: number): number[] {
    const room = roomAt(feet())
    const before = new Map<number, number>(
      landmarks.flatMap((one, n) => (one.room === room ? [[n, -1] as const] : [])),
    )
    for (const [n] of before)
      for (const next of landmarks[n].next.toSorted(() => random() - 0.5))
        if (!before.has(next)) before.set(next, n)
    const route: number[] = []
    for (let n = before.has(goal) ? goal : -1; n >= 0; n = before.get(n)!) route.unshift(n)
    return route
  }

  function tryFrom(rest: Rest) {
    game.restore(rest.snapshot)
    rest.tries++
    recorder = new Recorder()
    origin = last = rest
    const jumps = player.jumpHeight > 0 ? pick([0, 0, 0.02, 0.2]) : 0
    // In a hurry it goes straight from thing to thing, and then makes for another room.
    const hurries = random() < 0.5
    const legs = pick(hurries ? [1, 2, 2, 3, 3, 4] : [1, 2, 3, 4, 6])
    for (let leg = 1; leg <= legs && !game.state.won; leg++) {
      const near = landmarks.flatMap(({ room, isThing }, n) =>
        room === roomAt(feet()) && (isThing || !hurries) ? n : [],
      )
      const staysNear = near.length > 0 && (hurries ? leg < legs && random() < 0.85 : random() < 0.5)
      const goal = staysNear ? pick(near) : Math.floor(random(0, landmarks.length))
      for (const n of routeTo(goal)) {
        const { object } = landmarks[n]
        const most = !hurries && random() < 0.15 ? random(1, 60) : 900
        if (!walkTo(n === goal ? landmarks[n] : { ...landmarks[n], object: undefined }, most, jumps)) break
        if (object !== undefined && (n === goal || random() < 0.5)) use(object)
        if (object !== undefined && n !== goal && random() < 0.5) wait(LONGEST_WAIT, true)
      }
      const pauses = random() < (hurries ? (landmarks[goal].object === undefined ? 0.4 : 0.1) : 0.5)
      if (pauses && random() < 0.5) wait(LONGEST_WAIT, true)
      else if (pauses) wait(random(0, 240), !endless.includes(true))
      noteRest()
    }
    wait(LONGEST_WAIT, true)
    noteRest()
  }

  if (after) for (const input of inputsOf(after)) game.step(input)
  if (game.state.won) return { won: after, states: 0 }
  // What is under way as it starts may be a race that can still be won.
  const root: Rest = {
    snapshot: game.snapshot(),
    inputs: after?.inputs ?? [],
    sources: new Set(),
    room: roomAt(feet()),
    tries: 0,
    wins: false,
  }
  rests.set('start', root)
  const leastTried = (some: Rest[]) => some.reduce((best, one) => (one.tries < best.tries ? one : best))
  const doubtful = () => [...rests.values()].filter(({ wins }) => !wins)

  while (untilWon ? spent < ticks && !play.won : spent < (play.won ? ticks : 3 * ticks)) {
    const some = doubtful().length > 0 && random() < 0.6 ? doubtful() : [...rests.values()]
    // The room that was reached last has few states, and would otherwise get few tries.
    const room = random() < 0.5 ? [...new Set(some.map((rest) => rest.room))].at(-1) : undefined
    tryFrom(leastTried(some.filter((rest) => room === undefined || rest.room === room)))
  }
  // Only a state that has had every chance counts as lost.
  while (!untilWon && play.won && spent < 10 * ticks && doubtful().length > 0) {
    const rest = leastTried(doubtful())
    if (rest.tries >= TRIES_TO_LOSE) return { ...play, lost: replayOf(doubtful()[0]), states: rests.size }
    tryFrom(rest)
  }
  return { ...play, states: rests.size }
}

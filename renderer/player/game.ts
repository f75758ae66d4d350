import { MathUtils, type Object3D } from 'three'
import type { BakedLevel, CompiledScript, Logic, Stance } from '../../core/play/baked.ts'
import type { CampaignSnapshot } from '../../core/play/campaign/campaign.ts'
import { quantise, type Command, type Input } from '../../core/play/input.ts'
import { inPosture } from '../../core/play/posture.ts'
import { inputsOf, lengthOf, madeOn, Recorder, withPlayer, type Replay } from '../../core/play/replay.ts'
import { eyeOf } from '../../core/play/sight.ts'
import type { Snapshot } from '../../core/play/simulation.ts'
import { Devices, type Intent, type LookSettings } from './devices.ts'
import { SceneDriver, type GameScene } from './game-scene.ts'
import { navigate } from './hud/navigate.ts'
import { BLANK_HUD, goesAnywhere, hasScreen, hudAfter, type HudState } from './hud-state.ts'
import { ItemLooks } from './item-looks.ts'
import { ItemStudio } from './item-studio.ts'
import type { CampaignPlan, Frame, Report, Request } from './protocol.ts'
import { SimulationLink } from './simulation-link.ts'
import { Smoother, type Moment } from './smoothing.ts'
import { Sounds, type SoundHost } from './sounds.ts'
import { TickClock } from './tick-clock.ts'

/** Milliseconds between looks at the clock and the pad. */
const PULSE = 5
/** The view follows a replay's facing in about this many seconds, since a checker turns on the spot. */
const REPLAY_TURN = 0.12
/** Ticks in one request while skipping ahead. */
const SKIP_BATCH = 300

/** The player is on their way to another level, which is `saved.level`. */
export type Passage = Required<Pick<GameOptions, 'saved' | 'played'>>

export interface GameOptions {
  baked: BakedLevel
  /** Of the whole game, if that is not the level's. */
  name?: string
  /** Takes the mouse and the keyboard. It must be focusable. */
  surface: HTMLElement
  scene: GameScene
  sound: SoundHost
  /** Where to load a note's picture from. */
  pictureUrl: (path: string) => string | undefined
  look: () => LookSettings
  /** Esc with nothing to close, or Start on the pad. */
  onEscape: () => void
  /** The simulation hung or failed, and the game is over. */
  onFailure: (error: Error) => void
  /** Each tick, and the game as it stands after loading, restarting and swapping. */
  onFrame?: (frame: Frame, cause: Request['type'], input?: Readonly<Input>) => void
  /** For a page that draws only when asked: something in the view has changed, or is still changing. */
  redraw?: () => void
  start?: Stance
  /** With this, `baked` is one level of many. When the player leaves it, call `enter`, or begin another game from there. */
  campaign?: CampaignPlan & { onLeave: (passage: Passage) => void }
  /** A game to go on from, in this same level. */
  saved?: CampaignSnapshot
  /** The inputs that led to `saved`, with which the recording then begins. */
  played?: Replay
  /** Plays until it ends or the player takes over. Its first `skip` ticks pass at once. */
  replay?: { replay: Replay; skip?: number }
  /** Adds contacts and the like to each frame. */
  inspecting?: boolean
}

/** A level being played in a page. It keeps its own time: call `draw` before drawing each frame, and `close` at the end. */
export class Game {
  logic: Logic
  hud = BLANK_HUD
  /** The level's state after the latest tick. */
  snapshot: Snapshot | undefined
  /** The whole game, as it was when a level was last left or entered. */
  progress: CampaignSnapshot | undefined
  /** From leaving one level until the next has loaded. */
  isBetweenLevels = false

  readonly studio = new ItemStudio()
  readonly items: ItemLooks

  readonly #options: GameOptions
  readonly #closed = new AbortController()
  readonly #listeners = new Set<() => void>()
  readonly #link = new SimulationLink()
  readonly #smoother = new Smoother()
  readonly #clock = new TickClock()
  readonly #devices: Devices
  readonly #sounds: Sounds
  readonly #scene: SceneDriver
  #recorder: Recorder
  #commands: Command[] = []
  #replay: Iterator<Readonly<Input>, void> | undefined
  /** Of the replay's ticks. They pass even if the player has taken over before they could. */
  #toSkip = 0
  /** The ticks that are skipped make no sound. */
  #heardFrom = 0
  #requests = 0
  /** Esc has closed a dialogue, which goes with the next tick. */
  #isEscaping = false

  constructor(options: GameOptions) {
    const { baked, saved, played, replay } = options
    const start = replay ? replay.replay.start : options.start
    this.#options = { ...options, start }
    this.logic = withPlayer(baked, replay?.replay.player).logic
    this.#recorder = new Recorder(start)
    if (played) for (const input of inputsOf(played)) this.#recorder.add(input)
    this.#scene = new SceneDriver(options.scene)
    this.items = new ItemLooks(options.scene)
    this.#sounds = new Sounds(options.sound)
    this.#devices = new Devices(
      options.surface,
      {
        look: options.look,
        intend: (intent) => this.intend(intent),
        isBusy: () => this.#isBusy(),
        navigate,
        turned: () => options.redraw?.(),
        changed: () => this.#show({ locked: this.#devices.pointer.locked, onPad: this.#devices.onPad }),
      },
      this.#closed.signal,
    )
    this.#replay = replay && inputsOf(replay.replay)
    if (replay) this.hud = { ...this.hud, driver: 'watching' }
    if (replay) options.surface.focus()
    else this.#devices.capture()

    const pulse = setInterval(() => this.#pulse(), PULSE)
    this.#closed.signal.addEventListener('abort', () => clearInterval(pulse))
    this.#load(baked, saved)
  }

  pictureUrl(path: string): string | undefined {
    return this.#options.pictureUrl(path)
  }

  /** Told after each tick, and whenever `hud` is replaced. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener)
    return () => this.#listeners.delete(listener)
  }

  get name(): string {
    return this.#options.name ?? this.logic.name
  }

  get latest(): Frame | undefined {
    return this.#smoother.latest
  }

  /** Of every tick since the start or the last restart. */
  recording(): Replay {
    const player = this.#options.replay?.replay.player
    return { ...madeOn(this.logic, this.#recorder.replay()), ...(player && { player }) }
  }

  /** Puts the camera at the player's eye and arranges the scene. Nothing until the level has loaded. */
  draw(camera: Object3D, seconds: number): Moment | undefined {
    if (this.isBetweenLevels) return undefined
    const devices = this.#devices
    const moment = this.#smoother.momentAt(this.logic, this.#clock.drawnAt(performance.now()), seconds)
    if (!moment || !this.latest) return undefined
    if (moment.changing) this.#options.redraw?.()
    if (this.hud.driver !== 'player') {
      devices.turnTowards(this.latest, 1 - Math.exp((-seconds * this.hud.replaySpeed) / REPLAY_TURN))
    }
    const eye = eyeOf(inPosture(this.logic.player, moment.crouching), moment.feet)
    camera.position.set(eye.x, eye.y + moment.ease, eye.z)
    camera.rotation.set(MathUtils.degToRad(devices.pitch), MathUtils.degToRad(devices.yaw), 0, 'YXZ')
    const { yaw, pitch } = devices
    const landing = this.hud.status.carried?.landing
    this.#scene.arrange(this.logic, moment.arrangement, { eye: camera.position, yaw, pitch, landing })
    const isAnimating = this.#scene.animator?.show(moment.tick, moment.arrangement)
    if (isAnimating && !this.hud.paused) this.#options.redraw?.()
    this.#sounds.listenFrom(eye, devices.yaw, this.#scene.placements, this.hud.paused)
    return moment
  }

  /** It goes with the next tick. */
  command(command: Command): void {
    this.intend('take-over')
    this.#commands.push(command)
  }

  intend(intent: Intent): void {
    const { screen, held, status, driver } = this.hud
    const isLine = status.dialogue?.choices.length === 0 && driver === 'player' && !this.hud.paused
    if (intent === 'escape' && !screen && isLine) {
      this.#isEscaping = true
      return this.command({ type: 'choose', choice: 0 })
    }
    if (intent === 'escape' && !screen) return this.#options.onEscape()
    if (this.hud.paused) return
    if (driver !== 'player') {
      this.#show({ driver: 'player' })
      if (!this.#isBusy()) this.#devices.capture()
    }
    if (intent === 'take-over') return
    if (intent === 'free-mouse') this.#devices.pointer.release()
    // Taking the mouse while Esc is down would lose it again at once.
    else if (screen) this.#show({ screen: undefined }, intent !== 'escape')
    else if (this.#isBusy()) return
    else if (intent === 'inventory') this.#show({ screen: { type: 'inventory' } })
    else if (status.carried && held === undefined && (intent === 'put-away' || !status.target))
      this.command({ type: 'set-down' })
    else if (intent === 'put-away') this.hold(undefined)
    else if (status.target) {
      this.command({ type: 'use', object: status.target.object, ...(held !== undefined && { item: held }) })
      this.hold(undefined)
    }
  }

  /** Takes an item in hand, for the next use, and closes the inventory. */
  hold(item: string | undefined): void {
    this.#show({ held: item, screen: undefined })
  }

  setPaused(paused: boolean): void {
    this.#show({ paused })
    this.#options.redraw?.()
  }

  setReplaySpeed(replaySpeed: number): void {
    this.#show({ replaySpeed })
  }

  /** What is left of the replay in this level passes at once. */
  skipLevel(): void {
    const { replay } = this.#options
    if (replay && this.latest) this.#skip(this.latest.tick, lengthOf(replay.replay))
  }

  restart(): void {
    if (this.isBetweenLevels) return
    this.intend('take-over')
    this.#replay = undefined
    this.#toSkip = 0
    this.#commands = []
    this.#ask({ type: 'restart' })
  }

  /** Goes on in the level that the player has left for. The scene must be that level's by now. */
  enter(baked: BakedLevel): void {
    this.#load(baked, this.progress)
  }

  /** Goes on in a changed level, with the player where they are. */
  swapLevel(baked: BakedLevel): void {
    this.#ask({ type: 'swap-level', baked: withPlayer(baked, this.#options.replay?.replay.player) })
  }

  swapScripts(scripts: CompiledScript[]): void {
    this.#ask({ type: 'swap-scripts', scripts })
  }

  /** Leaves the scene as it was built. */
  close(): void {
    if (this.#closed.signal.aborted) return
    this.#closed.abort()
    this.#link.close()
    this.#sounds.close()
    this.studio.close()
    this.#scene.reset()
  }

  #load(level: BakedLevel, saved: CampaignSnapshot | undefined): void {
    const { start, campaign, inspecting, replay } = this.#options
    if (replay && this.#replay) {
      const tick = saved?.current.tick ?? 0
      this.#replay = inputsOf(replay.replay)
      for (let played = 0; played < tick; played++) this.#replay.next()
      this.#skip(tick, replay.skip ?? 0)
    }
    const plan = campaign && { paths: campaign.paths, level: campaign.level, carried: campaign.carried }
    const baked = withPlayer(level, replay?.replay.player)
    this.#ask({ type: 'load', baked, start, campaign: plan, saved, inspecting })
  }

  #skip(from: number, to: number): void {
    this.#toSkip = Math.max(0, to - from)
    this.#heardFrom = to
  }

  #isBusy(hud = this.hud): boolean {
    return hud.paused || (hud.driver === 'player' && hasScreen(hud))
  }

  #show(change: Partial<HudState>, takeMouse = true): void {
    this.#replaceHud({ ...this.hud, ...change }, takeMouse)
  }

  #replaceHud(hud: HudState, takeMouse = true): void {
    const [wasBusy, busy] = [this.#isBusy(), this.#isBusy(hud)]
    this.hud = hud
    if (busy && !wasBusy) this.#devices.pointer.release()
    if (wasBusy && !busy && takeMouse) this.#devices.capture()
    else if (wasBusy && !busy) this.#options.surface.focus()
    for (const listener of this.#listeners) listener()
  }

  #pulse(): void {
    const { paused, driver, status } = this.hud
    const isReady = this.latest !== undefined && !this.isBetweenLevels
    const running = isReady && !paused && driver !== 'watched' && !status.won && !document.hidden
    const speed = driver === 'watching' ? this.hud.replaySpeed : 1
    this.#devices.poll(this.#clock.advance(performance.now(), running ? speed : 0))
    if (!running || this.#requests > 0) return

    if (this.#toSkip > 0) this.#clock.skip(Math.min(this.#toSkip, SKIP_BATCH))
    const inputs = this.#clock.takeDue().flatMap((time) => this.#inputAt(time) ?? [])
    if (inputs.length > 0) this.#ask({ type: 'step', inputs })
  }

  #inputAt(time: number): Readonly<Input> | undefined {
    if (this.#toSkip > 0) this.#toSkip--
    else if (this.hud.driver === 'player') this.#replay = undefined
    if (!this.#replay) return this.#playersInputAt(time)
    const next = this.#replay.next()
    if (!next.done) return next.value
    if (this.hud.driver === 'watching') this.#show({ driver: 'watched' })
    return undefined
  }

  /** A button that does nothing in this level is left out, so that its replays suit the version that it is on. */
  #playersInputAt(time: number): Input {
    const { crouchHeight, sprintSpeed } = this.logic.player
    const { crouch, sprint, ...controls } = this.#devices.controlsAt(time)
    return quantise({
      ...controls,
      crouch: crouch && Boolean(crouchHeight),
      sprint: sprint && Boolean(sprintSpeed),
      command: this.#commands.shift(),
    })
  }

  #ask(request: Request): void {
    this.#requests++
    this.#link
      .ask(request)
      .then((report) => this.#closed.signal.aborted || this.#take(report, request))
      .catch((error: Error) => {
        if (this.#closed.signal.aborted) return
        this.close()
        this.#options.onFailure(error)
      })
      .finally(() => this.#requests--)
  }

  #take(report: Report, request: Request): void {
    const begins = request.type === 'load' || request.type === 'restart'
    if (request.type === 'restart') this.#recorder = new Recorder(this.#options.start)
    if (request.type === 'step')
      for (const input of request.inputs.slice(0, report.frames.length)) this.#recorder.add(input)
    this.progress = report.progress ?? this.progress
    if ('baked' in request) {
      this.logic = request.baked.logic
      if (request.type === 'load') this.#sounds.forget()
      this.#sounds.setLevel(this.logic)
    }
    if ('baked' in request || begins) this.#scene.reset(this.logic)
    for (const [at, frame] of report.frames.entries()) {
      if (this.#smoother.add(frame)) this.#options.redraw?.()
      const moved = frame.events.findLast((event) => event.type === 'moved')
      if (moved && goesAnywhere(moved)) Object.assign(this.#devices, { yaw: moved.to.yaw, pitch: 0 })
      else if (begins || frame.events.some(({ type }) => type === 'level'))
        Object.assign(this.#devices, { yaw: frame.yaw, pitch: frame.pitch })
      if (frame.tick >= this.#heardFrom || !this.#replay)
        for (const event of frame.events) this.#sounds.hear(event)
      for (const event of frame.events) this.#scene.animator?.hear(event, frame.tick)
      this.#options.onFrame?.(frame, request.type, request.type === 'step' ? request.inputs[at] : undefined)
    }
    if (request.type === 'swap-level') this.items.forget()
    this.items.follow(this.logic, report.status.inventory)
    this.snapshot = report.snapshot
    this.#clock.reached(report.snapshot.tick)
    // A line that began on the way out of the last level may still be read.
    const lines = this.isBetweenLevels && report.snapshot.tick > 0 ? {} : { subtitles: [], notices: [] }
    const cleared = { ...this.hud, ...lines, screen: undefined, held: undefined }
    this.isBetweenLevels = report.awaited !== undefined
    this.#replaceHud(hudAfter(begins ? cleared : this.hud, report, this.logic), !this.#isEscaping)
    if (!report.status.dialogue) this.#isEscaping = false
    if (!this.isBetweenLevels || !report.progress) return
    this.#commands = []
    // The replay may seem to have ended with inputs that are still to be played in the next level.
    if (this.hud.driver === 'watched') this.#show({ driver: 'watching' })
    this.#options.campaign?.onLeave({ saved: report.progress, played: this.recording() })
  }
}

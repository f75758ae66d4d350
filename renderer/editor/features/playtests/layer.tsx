import { useMemo, type ReactNode } from 'react'
import { BufferAttribute, BufferGeometry, Group, LineBasicMaterial, LineSegments, Sphere } from 'three'
import { LineMaterial } from 'three/addons/lines/LineMaterial.js'
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js'
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js'
import { clockText, ticksIn } from '../../../../core/play/ticks.ts'
import type { PlayerSummary } from '../../../../core/playtest/overview.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { Legend } from '../../../ui/legend.tsx'
import { useEditorState } from '../../document/editor-context.ts'
import type { Viewport } from '../../viewport/viewport.ts'
import { forInspection } from '../../viewport/walk/strokes.ts'
import { HEAT_COLOURS, HEAT_RANGE, HeatSquares, hottestOf } from './heat-squares.ts'
import { playtests, showHeat, showTrails, type Loaded } from './playtests.ts'
import { watching } from './watching.ts'
import { playerName } from './words.ts'

/** In metres, so that they clear the floor. */
const RAISED = 0.06
/** More lines than this hide the floor and each other, and slow a weak graphics card. */
const MOST_LINES = 40_000

/** Everyone if their lines are few enough, or else an even sample of them. */
function drawnOf(players: PlayerSummary[]): PlayerSummary[] {
  const count = players.reduce((sum, { lines }) => sum + lines.length / 6, 0)
  const stride = Math.ceil(count / MOST_LINES)
  return players.filter((_, at) => stride < 2 || at % stride === 0)
}

function linesOf(players: PlayerSummary[]): BufferGeometry {
  const ends = new Float32Array(players.reduce((sum, { lines }) => sum + lines.length, 0))
  players.reduce((at, { lines }) => (ends.set(lines, at), at + lines.length), 0)
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(ends, 3))
  return Object.assign(geometry, { boundingSphere: new Sphere() })
}

/** The heat map with everyone's trails, or else the chosen player's trail alone: two draw calls at most. */
export function drawPlaytests(viewport: Viewport): void {
  const { editor } = viewport
  const store = playtests.of(editor)
  const paint = { color: COLOURS.trail, transparent: true, depthWrite: false, toneMapped: false }
  // It is drawn over the trails, or they would hide it just where it is hottest.
  const heat = forInspection(new HeatSquares(), 3)
  const all = forInspection(new LineSegments(new BufferGeometry(), new LineBasicMaterial(paint)), 2)
  const one = forInspection(new LineSegments2(undefined, new LineMaterial({ ...paint, linewidth: 2 })), 2)
  const group = new Group().add(heat, all, one)
  all.position.y = one.position.y = RAISED
  viewport.scene.add(group)
  let shown: { loaded?: Loaded; chosen?: string } = {}

  viewport.beforeDraw(() => {
    const { loaded, chosen } = store.getState()
    const { players, origin } = loaded
    const isWatching = watching.of(editor).getState().throughEyes
    group.visible = players.length > 0 && editor.state.mode === 'editing' && !isWatching
    if (!group.visible) return
    if (loaded !== shown.loaded) {
      const drawn = drawnOf(players)
      group.position.fromArray(origin)
      heat.show(loaded.heat)
      all.geometry.dispose()
      all.geometry = linesOf(drawn)
      all.material.opacity = Math.max(0.12, 0.9 / Math.sqrt(drawn.length))
    }
    const player = players.find(({ file }) => file === chosen)
    if (player && (loaded !== shown.loaded || chosen !== shown.chosen)) {
      one.geometry.dispose()
      one.geometry = new LineSegmentsGeometry().setPositions(player.lines)
    }
    shown = { loaded, chosen }
    heat.visible = showHeat.get() && !player
    all.visible = showTrails.get() && !player
    one.visible = showTrails.get() && player !== undefined && player.lines.length > 0
  })
  store.subscribe(({ loaded, chosen }, before) => {
    if (loaded !== before.loaded || chosen !== before.chosen) viewport.redraw()
  })
  viewport.redrawOn(showHeat, showTrails)
}

function timeText(seconds: number): string {
  return seconds < 60 ? `${Number(seconds.toPrecision(seconds < 1 ? 1 : 2))} s` : clockText(ticksIn(seconds))
}

export function PlaytestsLegend(): ReactNode {
  const { players, heat } = playtests.useState((state) => state.loaded)
  const chosen = playtests.useState((state) => state.chosen)
  const editing = useEditorState((state) => state.mode === 'editing')
  const [hasTrails, hasHeat] = [showTrails.useValue(), showHeat.useValue() && chosen === undefined]
  const hottest = useMemo(() => hottestOf(heat), [heat])
  if (players.length === 0 || !editing || !(hasTrails || hasHeat)) return null
  const drawn = drawnOf(players).length
  const whose =
    drawn < players.length ? `Trails of ${drawn} of the ${players.length} players` : 'Players’ trails'
  return (
    <div className="card legend" role="group" aria-label="Legend of the playtests">
      {hasHeat && (
        <span className="row">
          Time spent {timeText(hottest / HEAT_RANGE)}
          <span
            className="heat-scale"
            style={{ background: `linear-gradient(90deg, ${HEAT_COLOURS.join()})` }}
          />
          {timeText(hottest)}
        </span>
      )}
      {hasTrails && <Legend entries={[[chosen ? `Trail of ${playerName(chosen)}` : whose, COLOURS.trail]]} />}
    </div>
  )
}

import type { ReactNode } from 'react'
import {
  BufferAttribute,
  Color,
  DoubleSide,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  ShaderMaterial,
} from 'three'
import { CELL, NEEDS, type Coverage } from '../../../../core/check/report.ts'
import { playerOf } from '../../../../core/level/schema/level.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { Legend } from '../../../ui/legend.tsx'
import { useCheck, useLevel } from '../../document/editor-context.ts'
import { LAYERS } from '../../viewport/layers.ts'
import { showCoverage } from '../../viewport/view-settings.ts'
import type { Viewport } from '../../viewport/viewport.ts'

const CELL_COLOURS = { reachable: COLOURS.floor, noWayBack: COLOURS.noWayBack, fallsOut: COLOURS.problem }
const LIFT = 0.04

const vertexShader = /* glsl */ `
  #include <clipping_planes_pars_vertex>
  uniform float cell;
  attribute vec3 middle;
  attribute float kind;
  attribute float needs;
  varying float vKind;
  varying float vNeeds;
  varying vec2 vAt;
  void main() {
    vKind = kind;
    vNeeds = needs;
    vAt = position.xz;
    vec4 mvPosition = modelViewMatrix * vec4(middle + position * cell, 1.0);
    gl_Position = projectionMatrix * mvPosition;
    #include <clipping_planes_vertex>
  }`

// Each kind has its own pattern as well as its colour: plain, striped and crossed. Over that, crouching
// adds a dot and sprinting a frame.
const fragmentShader = /* glsl */ `
  #include <clipping_planes_pars_fragment>
  uniform vec3 colours[5];
  uniform float strength;
  varying float vNeeds;
  varying float vKind;
  varying vec2 vAt;
  void main() {
    #include <clipping_planes_fragment>
    int kind = int(vKind + 0.5);
    bool marked = kind == ${CELL.noWayBack} ? fract(vAt.x + vAt.y) < 0.3 : kind == ${CELL.fallsOut} && abs(abs(vAt.x) - abs(vAt.y)) < 0.1;
    int needs = int(vNeeds + 0.5);
    bool crouch = (needs & ${NEEDS.crouch}) != 0;
    bool sprint = (needs & ${NEEDS.sprint}) != 0;
    bool dotted = crouch && length(vAt) < 0.18;
    bool framed = sprint && abs(max(abs(vAt.x), abs(vAt.y)) - 0.33) < 0.05;
    bool isSound = kind == ${CELL.reachable};
    vec3 colour = isSound && crouch ? colours[3] : isSound && sprint ? colours[4] : colours[kind];
    gl_FragColor = vec4(colour * (marked || dotted || framed ? 0.15 : 1.0), strength * (isSound && needs == 0 ? 0.45 : 0.85));
    #include <colorspace_fragment>
  }`

export function drawCoverage(viewport: Viewport): void {
  const { editor } = viewport
  const colours = [
    CELL_COLOURS.reachable,
    CELL_COLOURS.noWayBack,
    CELL_COLOURS.fallsOut,
    COLOURS.crouch,
    COLOURS.sprint,
  ].map((colour) => new Color(colour))
  const uniforms = { cell: { value: 1 }, strength: { value: 1 }, colours: { value: colours } }
  const material = new ShaderMaterial({
    uniforms,
    vertexShader,
    fragmentShader,
    side: DoubleSide,
    clipping: true,
    transparent: true,
    depthWrite: false,
  })
  Object.assign(material, {
    polygonOffset: true,
    polygonOffsetFactor: -2,
    polygonOffsetUnits: -4,
    forceSinglePass: true,
  })
  const squares = new Mesh(new InstancedBufferGeometry(), material)
  squares.layers.set(LAYERS.inspection)
  squares.frustumCulled = squares.visible = false
  viewport.scene.add(squares)
  let shown: Coverage | undefined

  function update(): void {
    editor.check.searches.followsDrags = showCoverage.get()
    const { result, current, running } = editor.check.state
    const coverage = showCoverage.get() ? result?.extras.coverage : undefined
    const strength = current || running ? 1 : 0.5
    if (coverage === shown && (!coverage || strength === uniforms.strength.value)) return
    uniforms.strength.value = strength
    if (coverage !== shown) squares.geometry.dispose()
    if (coverage && coverage !== shown) {
      squares.geometry = geometryOf(coverage)
      squares.position.fromArray(coverage.origin).y += LIFT
      uniforms.cell.value = coverage.cell
    }
    squares.visible = coverage !== undefined
    shown = coverage
    viewport.redraw()
  }
  editor.check.store.subscribe(update)
  editor.onClose(showCoverage.subscribe(update))
  update()
}

function geometryOf({ positions, kinds, needs }: Coverage): InstancedBufferGeometry {
  const geometry = new InstancedBufferGeometry()
  geometry.instanceCount = kinds.length
  return geometry
    .setIndex([0, 1, 2, 0, 2, 3])
    .setAttribute(
      'position',
      new BufferAttribute(new Float32Array([-0.5, 0, -0.5, -0.5, 0, 0.5, 0.5, 0, 0.5, 0.5, 0, -0.5]), 3),
    )
    .setAttribute('middle', new InstancedBufferAttribute(positions, 3))
    .setAttribute('kind', new InstancedBufferAttribute(kinds, 1))
    .setAttribute('needs', new InstancedBufferAttribute(needs, 1))
}

export function CoverageLegend(): ReactNode {
  const isStale = useCheck(({ current, running }) => !current && !running)
  const { crouchHeight, sprintSpeed } = playerOf(useLevel())
  if (!showCoverage.useValue()) return null
  const needs: [string, string][] = []
  if (crouchHeight) needs.push(['Needs crouching (dotted)', COLOURS.crouch])
  if (sprintSpeed) needs.push(['Needs sprinting (framed)', COLOURS.sprint])
  return (
    <div className="card row">
      <Legend
        entries={[
          ['Reachable', CELL_COLOURS.reachable],
          ...needs,
          ['No way back (striped)', CELL_COLOURS.noWayBack],
          ['Falls out (crossed)', CELL_COLOURS.fallsOut],
        ]}
      />
      {isStale && <span className="legend">(stale)</span>}
    </div>
  )
}

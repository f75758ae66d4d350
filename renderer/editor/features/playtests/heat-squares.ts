import {
  BufferAttribute,
  Color,
  DoubleSide,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  Mesh,
  ShaderMaterial,
} from 'three'
import { HEAT_SQUARE } from '../../../../core/playtest/heat.ts'

/** From the least time to the most. It grows lighter all the way, so it reads without colour too. */
export const HEAT_COLOURS = ['#2b1a6e', '#8a2887', '#e2553f', '#fbb22b', '#fffbc0']
/** In metres, so that it clears the floor. */
const RAISED = 0.03
/** The scale ends at the time of the square this far up their order, so that one idle player does not set it. */
const HOTTEST = 0.995
/** The scale is logarithmic, and its hot end is this many times its cold one. */
export const HEAT_RANGE = 30

const vertexShader = /* glsl */ `
  #include <clipping_planes_pars_vertex>
  uniform float hottest;
  uniform vec3 colours[5];
  attribute vec4 square;
  varying vec4 vColour;
  void main() {
    float heat = clamp(1.0 + log(square.w / hottest) / log(${HEAT_RANGE}.0), 0.0, 1.0);
    int band = min(3, int(heat * 4.0));
    vColour = vec4(mix(colours[band], colours[band + 1], heat * 4.0 - float(band)), 0.45 + 0.45 * heat);
    vec4 mvPosition = modelViewMatrix * vec4(square.xyz + position, 1.0);
    gl_Position = projectionMatrix * mvPosition;
    #include <clipping_planes_vertex>
  }`

const fragmentShader = /* glsl */ `
  #include <clipping_planes_pars_fragment>
  varying vec4 vColour;
  void main() {
    #include <clipping_planes_fragment>
    gl_FragColor = vColour;
    #include <colorspace_fragment>
  }`

/** The seconds at the hot end of the scale. */
export function hottestOf(heat: Float32Array): number {
  const seconds = heat.filter((_, at) => at % 4 === 3).sort()
  return Math.max(3, seconds.at(Math.floor(seconds.length * HOTTEST)) ?? 0)
}

/** The time that players spent on each square of floor, in one draw call. */
export class HeatSquares extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  constructor() {
    const uniforms = { hottest: { value: 1 }, colours: { value: HEAT_COLOURS.map((css) => new Color(css)) } }
    super(
      new InstancedBufferGeometry(),
      new ShaderMaterial({
        uniforms,
        vertexShader,
        fragmentShader,
        side: DoubleSide,
        forceSinglePass: true,
        clipping: true,
        transparent: true,
        depthWrite: false,
        polygonOffset: true,
        polygonOffsetFactor: -2,
        polygonOffsetUnits: -4,
      }),
    )
  }

  show(heat: Float32Array): void {
    const half = HEAT_SQUARE / 2
    const corners = [-half, RAISED, -half, -half, RAISED, half, half, RAISED, half, half, RAISED, -half]
    this.geometry.dispose()
    this.geometry = new InstancedBufferGeometry()
      .setIndex([0, 1, 2, 0, 2, 3])
      .setAttribute('position', new BufferAttribute(new Float32Array(corners), 3))
      .setAttribute('square', new InstancedBufferAttribute(heat, 4))
    this.geometry.instanceCount = heat.length / 4
    this.material.uniforms.hottest.value = hottestOf(heat)
  }
}

import { Color, DoubleSide, Mesh, PlaneGeometry, ShaderMaterial, Vector2, Vector3 } from 'three'
import { COLOURS } from '../../scene/colours.ts'
import { GRID_LINES_GLSL } from '../../scene/paint.ts'
import type { CameraRig } from './camera-rig.ts'
import { LAYERS } from './layers.ts'
import { showGrid } from './view-settings.ts'
import type { Viewport } from './viewport.ts'

const vertexShader = /* glsl */ `
  uniform vec2 centre;
  uniform float reach;
  varying vec2 vAt;
  varying vec2 vFromCentre;
  void main() {
    vFromCentre = position.xy;
    vAt = centre + position.xy * reach;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    // Behind everything, so that it never lies over a cellar or flickers in a floor.
    gl_Position.z = gl_Position.w * 0.9999999;
  }`

const fragmentShader = /* glsl */ `
  uniform vec3 acrossColour;
  uniform vec3 alongColour;
  varying vec2 vAt;
  varying vec2 vFromCentre;
  ${GRID_LINES_GLSL}
  void main() {
    vec2 onAxis = 1.0 - min(abs(vAt) / (1.2 * fwidth(vAt)), 1.0);
    float lines = max(0.08 * gridLines(vAt), 0.17 * max(gridLines(vAt / 10.0), gridLines(vAt / 100.0)));
    vec3 colour = onAxis.y > 0.0 ? acrossColour : onAxis.x > 0.0 ? alongColour : vec3(1.0);
    float fade = 1.0 - smoothstep(0.3, 1.0, length(vFromCentre));
    gl_FragColor = vec4(colour, max(lines, 0.7 * max(onAxis.x, onAxis.y)) * fade);
    #include <colorspace_fragment>
  }`

/** Metre lines on the ground, or facing the camera in a front or side view. */
export function drawGroundGrid(viewport: Viewport): void {
  const uniforms = {
    centre: { value: new Vector2() },
    reach: { value: 1 },
    acrossColour: { value: new Color() },
    alongColour: { value: new Color() },
  }
  const material = new ShaderMaterial({
    uniforms,
    vertexShader,
    fragmentShader,
    side: DoubleSide,
    transparent: true,
    depthWrite: false,
  })
  material.forceSinglePass = true
  // An odd count keeps its corners out from under the eye, where a level gaze would put them at infinity.
  const grid = new Mesh(new PlaneGeometry(2, 2, 7, 7), material)
  grid.layers.set(LAYERS.inspection)
  grid.renderOrder = -1
  viewport.scene.add(grid)

  viewport.beforeDraw(() => {
    const { rig } = viewport
    const [across, along] = axesOf(rig)
    const reach = rig.straight ? 8 * rig.distance : 60 + 10 * Math.abs(rig.eye.y)
    const [u, v] = [across, along].map((axis) => new Vector3().setComponent('xyz'.indexOf(axis), 1))
    uniforms.centre.value.set(rig.eye[across], rig.eye[along])
    uniforms.reach.value = reach
    uniforms.acrossColour.value.set(COLOURS[across])
    uniforms.alongColour.value.set(COLOURS[along])
    const centre = u.clone().multiplyScalar(rig.eye[across]).addScaledVector(v, rig.eye[along])
    grid.matrixAutoUpdate = false
    grid.matrix.makeBasis(u, v, u.clone().cross(v)).scale(new Vector3().setScalar(reach)).setPosition(centre)
    grid.matrixWorldNeedsUpdate = true
    grid.visible = showGrid.get() && viewport.camera === rig.camera
  })
  viewport.redrawOn(showGrid)
}

function axesOf({ straight }: CameraRig): ['x' | 'z', 'y' | 'z'] {
  if (straight === 'front' || straight === 'back') return ['x', 'y']
  return straight === 'left' || straight === 'right' ? ['z', 'y'] : ['x', 'z']
}

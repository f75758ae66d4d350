import { Color, DoubleSide, ShaderMaterial } from 'three'
import { COLOURS } from '../../../scene/colours.ts'

const vertexShader = /* glsl */ `
  #include <clipping_planes_pars_vertex>
  attribute float differs;
  varying float vDiffers;
  varying vec3 vViewed;
  void main() {
    vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
    vDiffers = differs;
    vViewed = mvPosition.xyz;
    gl_Position = projectionMatrix * mvPosition;
    #include <clipping_planes_vertex>
  }`

const fragmentShader = /* glsl */ `
  #include <clipping_planes_pars_fragment>
  uniform vec3 floorColour;
  uniform vec3 wallColour;
  uniform vec3 ceilingColour;
  uniform float leastUp;
  varying float vDiffers;
  varying vec3 vViewed;
  void main() {
    #include <clipping_planes_fragment>
    // The side that faces the eye, since triangles stop the player from both.
    vec3 facing = normalize(cross(dFdx(vViewed), dFdy(vViewed)));
    vec3 normal = (vec4(facing, 0.0) * viewMatrix).xyz;
    vec3 colour = normal.y >= leastUp - 0.002 ? floorColour : -normal.y >= leastUp ? ceilingColour : wallColour;
    float light = 0.36 + 0.25 * facing.z + 0.27 * dot(normal, vec3(0.35, 0.5, 0.79));
    bool onStripe = vDiffers > 0.5 && mod(gl_FragCoord.x + gl_FragCoord.y, 12.0) < 5.0;
    gl_FragColor = vec4(colour * light * (onStripe ? 0.3 : 1.0), 1.0);
    #include <colorspace_fragment>
  }`

/** Colours each face by what it is to the player. `leastUp` is the cosine of the steepest walkable slope. */
export function createSlopeMaterial(leastUp: { value: number }): ShaderMaterial {
  return new ShaderMaterial({
    vertexShader,
    fragmentShader,
    side: DoubleSide,
    clipping: true,
    uniforms: {
      leastUp,
      floorColour: { value: new Color(COLOURS.floor) },
      wallColour: { value: new Color(COLOURS.wall) },
      ceilingColour: { value: new Color(COLOURS.ceiling) },
    },
  })
}

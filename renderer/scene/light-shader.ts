import {
  Color,
  Matrix3,
  Vector3,
  type Material,
  type Texture,
  type WebGLProgramParametersWithUniforms,
  type WebGLRenderer,
} from 'three'
import { QUALITIES } from './quality.ts'
import { HAZE_GLSL } from './sky.ts'

/** In metres: how far from the eye each of the sun's shadow maps serves, and how far they see along its rays. */
export const CASCADE_REACHES = [9, 30, 110, 450]
export const SUN_DEPTH = 2000
/** In metres. What is nearer to a lamp casts no shadow. */
export const LAMP_NEAR = 0.02
/** Each side of a lamp's map sees this many pixels past its edge, for the samples that smooth a shadow. */
export const LAMP_MARGIN = 3

const MOST_LAMPS = QUALITIES.high.lamps

/** Positions are along the world's axes but from the eye, which keeps them precise far from the origin. */
export class LightUniforms {
  readonly lampCount = { value: 0 }
  /** For each lamp: position and range; colour and slot; direction and the cosine of its angle. */
  readonly lamps = { value: new Float32Array(MOST_LAMPS * 12) }
  readonly lampShadows = { value: null as Texture | null }
  /** Columns, rows, and pixels to a map. */
  readonly lampAtlas = { value: new Vector3() }
  readonly sunLightColour = { value: new Color() }
  readonly sunShadows = { value: null as Texture | null }
  readonly sunMapSize = { value: 1 }
  readonly sunAxes = { value: new Matrix3() }
  readonly sunFocus = { value: new Vector3() }
  /** For each: its centre in the sun's axes, and half its width. */
  readonly sunCascades = { value: new Float32Array(CASCADE_REACHES.length * 4) }
  /** 0 for no shadows. */
  readonly shadowTaps = { value: 1 }
  readonly towardsSun = { value: new Vector3() }
  readonly hazeColour = { value: new Color() }
  readonly sunGlow = { value: new Color() }
  readonly fogRate = { value: 0 }
  /** 1 where alpha is free to tell the bloom what glows. */
  readonly marksGlow = { value: 0 }
}

const float = (value: number): string => value.toFixed(4)

const DECLARATIONS = /* glsl */ `
  uniform int lampCount;
  uniform vec4 lamps[${3 * MOST_LAMPS}];
  uniform highp sampler2DShadow lampShadows;
  uniform vec3 lampAtlas;
  uniform vec3 sunLightColour;
  uniform highp sampler2DShadow sunShadows;
  uniform float sunMapSize;
  uniform mat3 sunAxes;
  uniform vec3 sunFocus;
  uniform vec4 sunCascades[${CASCADE_REACHES.length}];
  uniform int shadowTaps;
  uniform float fogRate;
  uniform float marksGlow;
  ${HAZE_GLSL}

  float litShare(highp sampler2DShadow map, vec3 at, vec2 pixel) {
    #ifndef SOFT_SHADOWS
      return max(textureLod(map, at, 0.0), float(1 - shadowTaps));
    #else
    float sum = 0.0;
    float middle = 0.5 * float(shadowTaps - 1);
    for (int tap = 0; tap < shadowTaps * shadowTaps; tap++) {
      float row = floor((float(tap) + 0.5) / float(shadowTaps));
      vec2 offset = vec2(float(tap) - row * float(shadowTaps), row) - middle;
      sum += textureLod(map, vec3(at.xy + offset * pixel, at.z), 0.0);
    }
    return shadowTaps == 0 ? 1.0 : sum / float(shadowTaps * shadowTaps);
    #endif
  }

  // In pixels of the map. A surface is tested a little above itself, never nearer the light, which could be through a wall.
  float lift(float facing) {
    return 0.35 + 0.7 * float(shadowTaps + 1) * sqrt(max(0.0, 1.0 - facing * facing));
  }

  float lampShadow(vec3 fromLamp, vec3 surfaceNormal, float range, float slot) {
    vec3 extent = abs(fromLamp);
    float pixel = 2.0 * max(extent.x, max(extent.y, extent.z)) / lampAtlas.z;
    vec3 at = fromLamp + surfaceNormal * pixel * lift(dot(surfaceNormal, normalize(fromLamp)));
    extent = abs(at);
    vec4 side = extent.x >= max(extent.y, extent.z) ? vec4(at.yzx, 0.0) : extent.y >= extent.z ? vec4(at.zxy, 2.0) : vec4(at, 4.0);
    float ahead = abs(side.z);
    float place = 6.0 * slot + side.w + step(side.z, 0.0);
    float row = floor((place + 0.5) / lampAtlas.x);
    vec2 onMap = 0.5 + vec2(-sign(side.z) * side.x, side.y) / ahead * (0.5 - ${float(LAMP_MARGIN)} / lampAtlas.z);
    float depth = (1.0 - ${float(LAMP_NEAR)} / ahead) * (range + ${float(2 * LAMP_NEAR)}) / (range + ${float(LAMP_NEAR)});
    vec2 inAtlas = (vec2(place - row * lampAtlas.x, row) + onMap) / lampAtlas.xy;
    return litShare(lampShadows, vec3(inAtlas, depth - 2e-7), 1.0 / (lampAtlas.xy * lampAtlas.z));
  }

  float cascadeShadow(int index, vec3 at, vec3 up) {
    vec4 cascade = index < 2 ? (index < 1 ? sunCascades[0] : sunCascades[1]) : (index < 3 ? sunCascades[2] : sunCascades[3]);
    vec3 local = at - cascade.xyz + up * (2.0 * cascade.w / sunMapSize) * lift(up.z);
    vec2 inAtlas = 0.5 * (vec2(index & 1, index >> 1) + 0.5 + 0.5 * local.xy / cascade.w);
    float depth = 0.5 - 0.5 * local.z / ${float(SUN_DEPTH)};
    return index > 3 ? 1.0 : litShare(sunShadows, vec3(inAtlas, depth - 3e-7), vec2(0.5 / sunMapSize));
  }

  float sunShadow(vec3 fromEye, vec3 surfaceNormal) {
    vec3 at = sunAxes * fromEye;
    vec3 up = sunAxes * surfaceNormal;
    vec2 aside = abs(at.xy - sunFocus.xy);
    vec4 beyond = smoothstep(0.8, 1.0, max(aside.x, aside.y) / vec4(${CASCADE_REACHES.map(float).join()}));
    int index = int(dot(step(1.0, beyond), vec4(1.0)));
    float lit = cascadeShadow(index, at, up);
    #ifdef SOFT_SHADOWS
      if (index < 4 && beyond[index] > 0.0) lit = mix(lit, cascadeShadow(index + 1, at, up), beyond[index]);
    #endif
    return lit;
  }
`

const SHINE =
  'RE_Direct(directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight);'

const LIGHTS = /* glsl */ `
  vec3 fromEye = geometryPosition * mat3(viewMatrix);
  vec3 surfaceNormal = nonPerturbedNormal * mat3(viewMatrix);
  // Ambient light leans off every axis, so that no two faces of a box come out alike.
  irradiance *= 1.0 + dot(geometryNormal * mat3(viewMatrix), vec3(0.09, 0.0, 0.22));
  #ifdef STANDARD
    // three.js works this out only for lights of its own.
    material.multiScatteringCompensation = 1.0 + material.specularColorBlended * (1.0 / (material.dfg.x + material.dfg.y) - 1.0);
  #endif
  directLight.visible = true;
  if (dot(surfaceNormal, towardsSun) > 0.0 && sunLightColour != vec3(0.0)) {
    directLight.direction = mat3(viewMatrix) * towardsSun;
    directLight.color = sunLightColour * sunShadow(fromEye, surfaceNormal);
    ${SHINE}
  }
  #ifdef LAMPS
  for (int lamp = 0; lamp < lampCount; lamp++) {
    vec4 place = lamps[3 * lamp];
    vec3 fromLamp = fromEye - place.xyz;
    float squared = dot(fromLamp, fromLamp);
    if (squared >= place.w * place.w || dot(fromLamp, surfaceNormal) >= 0.0) continue;
    vec4 colour = lamps[3 * lamp + 1];
    vec4 cone = lamps[3 * lamp + 2];
    vec3 ray = fromLamp * inversesqrt(squared);
    // A bulb has a size, so what is right beside it is not burnt white.
    float falloff = pow2(1.0 - pow2(squared / (place.w * place.w))) / (squared + 0.2);
    falloff *= smoothstep(cone.w, 0.62 + 0.38 * cone.w, dot(ray, cone.xyz) + step(cone.w, -1.0));
    directLight.direction = mat3(viewMatrix) * -ray;
    directLight.color = colour.rgb * falloff * lampShadow(fromLamp, surfaceNormal, place.w, colour.w);
    ${SHINE}
  }
  #endif
`

const AIR = /* glsl */ `
  float clarity = 1.0;
  // Light beyond this is white anyway, and would make smoothed edges jagged again.
  gl_FragColor.rgb /= max(1.0, max3(gl_FragColor.rgb) / 6.0);
  #ifdef HAZE
    clarity = exp2(-pow(fogRate * length(fromEye), 1.5));
    gl_FragColor.rgb = mix(hazeTowards(normalize(fromEye)), gl_FragColor.rgb, clarity);
  #endif
  #ifdef OPAQUE
    gl_FragColor.a -= marksGlow * clarity * pow2(min(1.0, max3(totalEmissiveRadiance)));
  #endif
`

const uniformsByRenderer = new WeakMap<WebGLRenderer, LightUniforms>()
const taught = new WeakSet<Material>()

export function createLightUniforms(renderer: WebGLRenderer): LightUniforms {
  const uniforms = new LightUniforms()
  uniformsByRenderer.set(renderer, uniforms)
  return uniforms
}

/** Makes a material take the sun, lamps and fog of whichever level renderer draws it. Any other draws it as before. */
export function receiveLight(material: Material): void {
  if (taught.has(material)) return
  taught.add(material)
  const compile = material.onBeforeCompile.bind(material)
  const key = `lit ${material.customProgramCacheKey()}`
  material.customProgramCacheKey = () => key
  material.onBeforeCompile = (shader, renderer) => {
    compile(shader, renderer)
    const uniforms = uniformsByRenderer.get(renderer)
    if (uniforms && shader.fragmentShader.includes('<lights_fragment_end>')) extend(shader, uniforms)
  }
  material.needsUpdate = true
}

/** Software rendering pays for every branch, taken or not, so what a level does not use is left out of its shaders. */
export function compileWith(
  material: Material,
  features: Record<'LAMPS' | 'HAZE' | 'SOFT_SHADOWS', boolean>,
): void {
  const { LAMPS, HAZE, SOFT_SHADOWS } = material.defines ?? {}
  if (LAMPS === features.LAMPS && HAZE === features.HAZE && SOFT_SHADOWS === features.SOFT_SHADOWS) return
  material.defines = { ...material.defines, ...features }
  material.needsUpdate = true
}

function extend(shader: WebGLProgramParametersWithUniforms, uniforms: LightUniforms): void {
  Object.assign(shader.uniforms, uniforms)
  shader.fragmentShader = shader.fragmentShader
    .replace('#include <lights_pars_begin>', `$&\n${DECLARATIONS}`)
    .replace('#include <lights_fragment_end>', `${LIGHTS}\n$&`)
    .replace('#include <tonemapping_fragment>', `${AIR}\n$&`)
}

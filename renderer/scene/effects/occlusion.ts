// Ambient occlusion from depth alone, after McGuire and others, "Scalable Ambient Obscurance" (2012).
// three.js has it only for its other renderer.

const DEPTH_GLSL = /* glsl */ `
  uniform highp sampler2D depth;
  uniform mat4 unproject;
  vec3 positionAt(ivec2 pixel) {
    ivec2 size = textureSize(depth, 0);
    float stored = texelFetch(depth, clamp(pixel, ivec2(0), size - 1), 0).x;
    vec4 position = unproject * vec4(2.0 * vec3((vec2(pixel) + 0.5) / vec2(size), stored) - 1.0, 1.0);
    return position.xyz / position.w;
  }`

/** Writes how open each pixel is, and how far. Each of four by four pixels looks other ways. */
export const FIND_OCCLUSION = /* glsl */ `
  #include <common>
  uniform mat4 project;
  varying vec2 vUv;
  ${DEPTH_GLSL}
  const int SAMPLES = 14;
  const float RADIUS = 1.3;

  // Of the two neighbours, the one that is on the same surface.
  vec3 slope(ivec2 pixel, ivec2 way, vec3 here) {
    vec3 ahead = positionAt(pixel + way) - here;
    vec3 behind = here - positionAt(pixel - way);
    float aheadBends = abs(positionAt(pixel + 2 * way).z - here.z - 2.0 * ahead.z);
    float behindBends = abs(here.z - positionAt(pixel - 2 * way).z - 2.0 * behind.z);
    return aheadBends < behindBends ? ahead : behind;
  }

  void main() {
    vec2 size = vec2(textureSize(depth, 0));
    ivec2 pixel = ivec2(vUv * size - 0.25);
    vec3 here = positionAt(pixel);
    vec3 normal = normalize(cross(slope(pixel, ivec2(1, 0), here), slope(pixel, ivec2(0, 1), here)));
    float pixelsPerMetre = 0.5 * size.y * project[1][1] / (project * vec4(here, 1.0)).w;
    float reach = min(RADIUS * pixelsPerMetre, 0.2 * size.y);
    float radius = reach / pixelsPerMetre;
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float order = float(4 * cell.y + cell.x);
    float hidden = 0.0;
    for (int index = 0; index < SAMPLES; index++) {
      float along = (float(index) + fract(order * 0.4375 + 0.03)) / float(SAMPLES);
      float angle = 2.39996 * float(index) + order * PI2 / 16.0;
      ivec2 other = pixel + ivec2(round(vec2(cos(angle), sin(angle)) * (1.5 + reach * along * sqrt(along))));
      vec3 offset = positionAt(clamp(other, ivec2(0), ivec2(size) - 1)) - here;
      float span = length(offset) + 1e-5;
      float rise = (dot(offset, normal) - 0.5 / pixelsPerMetre) / span;
      hidden += max(0.0, rise - 0.08) * (1.0 - smoothstep(0.6 * radius, 1.6 * radius, span));
    }
    hidden *= smoothstep(2.0, 8.0, reach);
    gl_FragColor = vec4(pow(saturate(1.0 - 1.6 * hidden / float(SAMPLES)), 2.0), min(abs(here.z), 6e4), 0.0, 1.0);
  }`

/** Averages four by four pixels of that, leaving out those of other surfaces. */
export const READ_OCCLUSION_GLSL = /* glsl */ `
  uniform sampler2D openness;
  ${DEPTH_GLSL}
  float opennessAt(vec2 at, float far) {
    ivec2 size = textureSize(openness, 0);
    ivec2 corner = ivec2(at * vec2(size) + 0.25) - 2;
    vec2 sum = vec2(1e-4);
    for (int index = 0; index < 16; index++) {
      vec2 found = texelFetch(openness, clamp(corner + ivec2(index & 3, index >> 2), ivec2(0), size - 1), 0).xy;
      sum += vec2(found.x, 1.0) * saturate(1.5 - abs(found.y - far) / (0.04 * far + 0.01));
    }
    return sum.x / sum.y;
  }`

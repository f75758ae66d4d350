import { DoubleSide, MeshLambertMaterial, type MeshLambertMaterialParameters } from 'three'

export const PLAIN_COLOUR = '#b9bcc2'

/** How much of a pixel is covered by lines at whole values of `at`. They fade before they would shimmer. */
export const GRID_LINES_GLSL = /* glsl */ `
  float gridLines(vec2 at) {
    vec2 perPixel = max(fwidth(at), 1e-6);
    vec2 cover = 1.0 - min(abs(fract(at - 0.5) - 0.5) / perPixel, 1.0);
    cover *= 1.0 - smoothstep(0.06, 0.3, perPixel);
    return max(cover.x, cover.y);
  }`

const PASS_POSITION = /* glsl */ `
  #include <project_vertex>
  vec4 gridPosition = vec4(transformed, 1.0);
  #ifdef USE_INSTANCING
    gridPosition = instanceMatrix * gridPosition;
  #endif
  vGridPosition = (modelMatrix * gridPosition).xyz;
  vGridNormal = (vec4(transformedNormal, 0.0) * viewMatrix).xyz;`

const DRAW_GRID = /* glsl */ `
  #include <color_fragment>
  vec3 facing = abs(vGridNormal);
  // The margins keep a face at 45° from flickering between two projections.
  bool level = facing.y * 1.01 >= max(facing.x, facing.z);
  vec2 onFace = level ? vGridPosition.xz : facing.x > facing.z * 1.01 ? vGridPosition.zy : vGridPosition.xy;
  diffuseColor.rgb *= 1.0 - max(0.42 * gridLines(onFace), 0.1 * gridLines(onFace * 4.0));`

const VARYINGS = 'varying vec3 vGridPosition;\nvarying vec3 vGridNormal;\n'

/** The material that a level gives an object, or that a bare mesh gets. */
export function createPaint({
  grid,
  ...parameters
}: MeshLambertMaterialParameters & { grid: boolean }): MeshLambertMaterial {
  // Walls stop the player from both sides, so they are drawn from both.
  const filled = { side: DoubleSide, ...parameters }
  return grid && !parameters.map ? createGridMaterial(filled) : new MeshLambertMaterial(filled)
}

/** Draws one-metre lines on any surface, with no need of texture coordinates. */
function createGridMaterial(parameters: MeshLambertMaterialParameters): MeshLambertMaterial {
  const material = new MeshLambertMaterial(parameters)
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = VARYINGS + shader.vertexShader.replace('#include <project_vertex>', PASS_POSITION)
    shader.fragmentShader =
      VARYINGS +
      GRID_LINES_GLSL +
      '\n' +
      shader.fragmentShader.replace('#include <color_fragment>', DRAW_GRID)
  }
  return material
}

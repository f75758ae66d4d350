import {
  DoubleSide,
  MeshLambertMaterial,
  MeshStandardMaterial,
  Vector2,
  type Material,
  type MeshStandardMaterialParameters,
  type WebGLProgramParametersWithUniforms,
} from 'three'
import { FLOOR_NORMAL, tilingFactors } from '../../core/level/shapes/mapping.ts'

/** Lays a material's maps by where each pixel is in the world, so that pieces of any size and place share one geometry. */
export interface Projection {
  tile: number
  turn: number
  /** Along the nearest axis, for a mesh whose normals are not those of flat faces. */
  alongAxes: boolean
}

type Shared = 'color' | 'emissive' | 'map' | 'side' | 'vertexColors'
type Relief = 'normalMap' | 'roughnessMap' | 'roughness' | 'metalness'

interface PaintParameters extends Pick<MeshStandardMaterialParameters, Shared | Relief> {
  /** Draws one-metre lines on any surface, with no need of texture coordinates. */
  grid: boolean
  projection?: Projection
}

/** How much of a pixel is covered by lines at whole values of `at`. They fade before they would shimmer. */
export const GRID_LINES_GLSL = /* glsl */ `
  float gridLines(vec2 at) {
    vec2 perPixel = max(fwidth(at), 1e-6);
    vec2 cover = 1.0 - min(abs(fract(at - 0.5) - 0.5) / perPixel, 1.0);
    cover *= 1.0 - smoothstep(0.06, 0.3, perPixel);
    return max(cover.x, cover.y);
  }`

const VARYINGS = 'varying vec3 vPaintPosition;\nvarying vec3 vPaintNormal;\n'

const PASS_POSITION = /* glsl */ `
  #include <project_vertex>
  vec4 paintPosition = vec4(transformed, 1.0);
  #ifdef USE_INSTANCING
    paintPosition = instanceMatrix * paintPosition;
  #endif
  vPaintPosition = (modelMatrix * paintPosition).xyz;
  vPaintNormal = (vec4(transformedNormal, 0.0) * viewMatrix).xyz;`

const FUNCTIONS = /* glsl */ `
  ${GRID_LINES_GLSL}
  uniform vec2 paintTiling;

  vec3 nearestAxis(vec3 direction) {
    vec3 size = abs(direction);
    // The margins keep a face at 45° from flickering between two projections.
    if (size.y * 1.01 >= max(size.x, size.z)) return vec3(0.0, sign(direction.y), 0.0);
    return size.x > size.z * 1.01 ? vec3(sign(direction.x), 0.0, 0.0) : vec3(0.0, 0.0, sign(direction.z));
  }

  // As in core/level/shapes/mapping.ts.
  vec2 flatUv(vec3 facing) {
    bool isFloor = abs(facing.y) > ${FLOOR_NORMAL};
    vec3 across = normalize(isFloor ? vec3(1.0, 0.0, 0.0) - facing * facing.x : vec3(facing.z, 0.0, -facing.x));
    return vec2(dot(vPaintPosition, across), -dot(vPaintPosition, cross(facing, across)));
  }
`

const PAINT = /* glsl */ `
  #ifdef PAINT_PROJECTION
    vec2 paintUv = mat2(paintTiling, -paintTiling.y, paintTiling.x) * flatUv(PAINT_PROJECTION(vPaintNormal));
    #define vMapUv paintUv
    #define vNormalMapUv paintUv
    #define vRoughnessMapUv paintUv
  #endif
  #include <map_fragment>
  #ifdef PAINT_GRID
    vec2 onFace = flatUv(nearestAxis(vPaintNormal));
    diffuseColor.rgb *= 1.0 - max(0.42 * gridLines(onFace), 0.1 * gridLines(onFace * 4.0));
  #endif`

/** The material that a level gives an object, or that a bare mesh gets. */
export function createPaint({ grid, projection, ...parameters }: PaintParameters): Material {
  const material = shadedMaterial(parameters)
  if (!grid && !projection) return material
  material.defines = {
    ...material.defines,
    ...(grid && { PAINT_GRID: '' }),
    ...(projection && { PAINT_PROJECTION: projection.alongAxes ? 'nearestAxis' : 'normalize' }),
  }
  const tiling = new Vector2(...(projection ? tilingFactors(projection) : []))
  material.onBeforeCompile = (shader) => addPaint(shader, tiling)
  return material
}

function shadedMaterial({
  normalMap = null,
  roughnessMap = null,
  roughness = 1,
  metalness = 0,
  ...own
}: Omit<PaintParameters, 'grid'>): Material {
  // Walls stop the player from both sides, so they are drawn from both.
  const shared = { side: DoubleSide, ...own }
  // What is smooth and matt looks the same in the cheaper shader.
  if (!normalMap && !roughnessMap && roughness === 1) return new MeshLambertMaterial(shared)
  // V runs down the image, and a normal map's green points up it.
  const normalScale = new Vector2(1, -1)
  return new MeshStandardMaterial({ ...shared, normalMap, normalScale, roughnessMap, roughness, metalness })
}

function addPaint(shader: WebGLProgramParametersWithUniforms, tiling: Vector2): void {
  shader.uniforms.paintTiling = { value: tiling }
  shader.vertexShader = VARYINGS + shader.vertexShader.replace('#include <project_vertex>', PASS_POSITION)
  shader.fragmentShader =
    VARYINGS + FUNCTIONS + shader.fragmentShader.replace('#include <map_fragment>', PAINT)
}

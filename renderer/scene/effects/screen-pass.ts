import { NoBlending, ShaderMaterial, type IUniform, type ShaderMaterialParameters } from 'three'
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js'

const vertexShader = /* glsl */ `
  varying vec2 vUv;
  void main() {
    vUv = uv;
    gl_Position = vec4(position.xy, 0.0, 1.0);
  }`

/** Runs a shader once for every pixel. */
export function screenPass(
  fragmentShader: string,
  uniforms: Record<string, IUniform>,
  more: ShaderMaterialParameters = { depthTest: false },
): FullScreenQuad {
  return new FullScreenQuad(
    new ShaderMaterial({ vertexShader, fragmentShader, uniforms, blending: NoBlending, ...more }),
  )
}

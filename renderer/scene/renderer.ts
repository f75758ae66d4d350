import { CustomToneMapping, ShaderChunk, WebGLRenderer, type WebGLRendererParameters } from 'three'

// After Khronos's neutral mapping, with a longer shoulder and little toe. Its toe takes away the 4% that a shiny
// surface reflects. Paint, sky and fog have no such share, so their dark colours would come out garish.
ShaderChunk.tonemapping_pars_fragment = ShaderChunk.tonemapping_pars_fragment.replace(
  'vec3 CustomToneMapping( vec3 color ) { return color; }',
  /* glsl */ `vec3 CustomToneMapping(vec3 color) {
    color *= toneMappingExposure;
    color -= 0.3 * min(0.04, min(color.r, min(color.g, color.b)));
    float peak = max(color.r, max(color.g, color.b));
    if (peak < 0.6) return color;
    float mapped = 1.0 - 0.16 / (peak - 0.2);
    vec3 neutral = mix(vec3(mapped), color * mapped / peak, 1.0 / (0.3 * (peak - mapped) + 1.0));
    // Mapped channel by channel, a bright orange goes towards yellow as fire does, and not towards pink.
    return mix(neutral, min(color, 1.0 - 0.16 / max(color - 0.2, 0.4)), 0.7);
  }`,
)

export function createRenderer(parameters?: WebGLRendererParameters): WebGLRenderer {
  const renderer = new WebGLRenderer({ antialias: true, ...parameters })
  renderer.toneMapping = CustomToneMapping
  return renderer
}

/** A page gets few contexts. All that was put on the graphics card goes with this one. */
export function closeRenderer(renderer: WebGLRenderer): void {
  renderer.dispose()
  renderer.forceContextLoss()
}

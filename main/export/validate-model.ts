import validator from 'gltf-validator'

const [ERROR, WARNING] = [0, 1]
/** Mere information that can come once for each mesh or image. */
const CHATTER = ['UNUSED_OBJECT', 'NODE_EMPTY', 'ACCESSOR_INDEX_TRIANGLE_DEGENERATE', 'IMAGE_NPOT_DIMENSIONS']

/** What Khronos's glTF validator finds wrong with a GLB. */
export async function validateModel(
  glb: Uint8Array,
  title = 'level.glb',
): Promise<{ errors: string[]; warnings: string[] }> {
  const { issues } = await validator.validateBytes(glb, {
    maxIssues: 0,
    ignoredIssues: CHATTER,
    writeTimestamp: false,
  })
  const told = (severity: number): string[] =>
    issues.messages
      .filter((issue) => issue.severity === severity)
      .slice(0, 20)
      .map(({ pointer, message }) => `${title}${pointer ? ` at ${pointer}` : ''}: ${message}`)
  return { errors: told(ERROR), warnings: told(WARNING) }
}

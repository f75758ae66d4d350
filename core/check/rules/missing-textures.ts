import { warning } from '../report.ts'
import { placedAt, type Rule } from './rule.ts'

export const missingTextures: Rule = function* ({ level }, { assets }) {
  for (const [source, { missingTextures: names }] of assets) {
    const user =
      names.length > 0 && level.objects.find(({ shape }) => shape?.type === 'mesh' && shape.source === source)
    if (!user) continue
    const lacks =
      names.length === 1 ? `the texture "${names[0]}"` : `${names.length} textures, such as "${names[0]}"`
    yield warning({
      kind: 'missing-texture',
      message: `"${source}" lacks ${lacks}.`,
      ...placedAt(level, user.id),
    })
  }
}

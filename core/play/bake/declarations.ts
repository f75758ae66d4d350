import { itemIdsOf } from '../../level/references.ts'
import type { Level } from '../../level/schema/level.ts'
import { dialogueSchema } from '../../level/schema/logic.ts'
import type { Logic } from '../baked.ts'

/** An item that is only named, never declared, reads as its id with spaces: "brass key". */
export function declarationsOf(level: Level): Pick<Logic, 'items' | 'recipes' | 'variables' | 'dialogues'> {
  const declared = new Map((level.items ?? []).map((item) => [item.id, item]))
  return {
    items: itemIdsOf(level).map((id) => ({
      id,
      name: declared.get(id)?.name || id.replace(/[-_]+/g, ' '),
      description: declared.get(id)?.description ?? '',
      ...(declared.get(id)?.looksLike && { looksLike: declared.get(id)?.looksLike }),
    })),
    recipes: (level.recipes ?? []).map((recipe) => ({
      combine: recipe.combine,
      with: recipe.with,
      makes: recipe.makes,
    })),
    variables: (level.variables ?? []).map(({ id, value }) => ({ id, value })),
    dialogues: (level.dialogues ?? []).map((dialogue) => dialogueSchema.parse(dialogue)),
  }
}

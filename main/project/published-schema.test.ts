import { expect, test } from 'vitest'
import { gameSchemaTree } from '../../core/level/game/schema.ts'
import { levelSchemaTree } from '../../core/level/schema/tree.ts'
import { installedPath } from './installation.ts'
import { textOf } from './testing/levels.ts'

test.each([
  ['level', levelSchemaTree],
  ['game', gameSchemaTree],
])('the published JSON Schema of a %s is current (`npm run schema` writes it)', (kind, tree) => {
  const published = JSON.parse(textOf(installedPath('resources', `${kind}.schema.json`)))
  expect(published).toEqual(JSON.parse(JSON.stringify(tree())))
})

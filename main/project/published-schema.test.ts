import { expect, test } from 'vitest'
import { levelSchemaTree } from '../../core/level/schema/tree.ts'
import { installedPath } from './installation.ts'
import { textOf } from './testing/levels.ts'

test('the published JSON Schema is current (`npm run schema` writes it)', () => {
  const published = JSON.parse(textOf(installedPath('resources', 'level.schema.json')))
  expect(published).toEqual(JSON.parse(JSON.stringify(levelSchemaTree())))
})

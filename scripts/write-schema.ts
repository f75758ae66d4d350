import { writeFileSync } from 'node:fs'
import { levelSchemaTree } from '../core/level/schema/tree.ts'
import { installedPath } from '../main/project/installation.ts'

writeFileSync(
  installedPath('resources', 'level.schema.json'),
  `${JSON.stringify(levelSchemaTree(), null, 2)}\n`,
)

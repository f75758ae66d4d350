import { writeFileSync } from 'node:fs'
import { gameSchemaTree } from '../core/level/game/schema.ts'
import { levelSchemaTree } from '../core/level/schema/tree.ts'
import { installedPath } from '../main/project/installation.ts'

for (const [kind, tree] of Object.entries({ level: levelSchemaTree(), game: gameSchemaTree() }))
  writeFileSync(installedPath('resources', `${kind}.schema.json`), `${JSON.stringify(tree, null, 2)}\n`)

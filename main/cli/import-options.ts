import { Option, type Command } from 'commander'
import { METRES_PER_UNIT } from '../../core/level/asset.ts'

/** The options of the import dialog, which arrive as `unit` and `up`. */
export function withImportOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--unit <unit>', 'what one unit in the mesh is, in place of what it declares').choices(
        Object.keys(METRES_PER_UNIT),
      ),
    )
    .addOption(new Option('--up <axis>', 'which axis points up in the mesh').choices(['y', 'z']))
}

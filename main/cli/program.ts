import { Command, CommanderError } from 'commander'
import { installedVersion } from '../project/installation.ts'
import { EXIT, reportError } from './terminal.ts'

/** Each file in `commands/` is named for its command, and exports `register`. */
const COMMANDS = import.meta.glob<(program: Command) => void>(['./commands/*.ts', '!**/*.test.ts'], {
  import: 'register',
})

/** Only the command that is asked for, so that it starts sooner. Help and a mistyped name need them all. */
function loadCommands(name = ''): Promise<((program: Command) => void)[]> {
  const path = `./commands/${name}.ts`
  const loaders = Object.hasOwn(COMMANDS, path) ? [COMMANDS[path]] : Object.values(COMMANDS)
  return Promise.all(loaders.map((load) => load()))
}

/** A command reports its verdict in `process.exitCode`. Anything thrown is status 2, never a verdict. */
export async function runCommandLine(words: string[]): Promise<void> {
  const program = new Command('foothold')
    .description('A level editor for first-person puzzle games that plays the level before the players do.')
    .version(installedVersion())
    .helpCommand(true)
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride()
  try {
    for (const register of await loadCommands(words[0])) register(program)
    await program.parseAsync(words, { from: 'user' })
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.badInput
    else reportError(error)
  }
}

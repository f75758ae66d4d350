import { Command, CommanderError } from 'commander'
import { installedVersion } from '../project/installation.ts'
import { EXIT, reportError } from './terminal.ts'

/** Each file in `commands/` exports `register`, and imports its heavy code only when it is run. */
const COMMANDS = import.meta.glob<(program: Command) => void>(['./commands/*.ts', '!**/*.test.ts'], {
  eager: true,
  import: 'register',
})

/** A command reports its verdict in `process.exitCode`. Anything thrown is status 2, never a verdict. */
export async function runCommandLine(words: string[]): Promise<void> {
  const program = new Command('foothold')
    .description('A level editor for first-person puzzle games that plays the level before the players do.')
    .version(installedVersion())
    .helpCommand(true)
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride()
  for (const register of Object.values(COMMANDS)) register(program)
  try {
    await program.parseAsync(words, { from: 'user' })
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.badInput
    else reportError(error)
  }
}

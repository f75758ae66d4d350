#!/usr/bin/env node
import { runCommandLine } from './program.ts'

// A reader that has seen enough, such as `head`, is not an error.
process.stdout.on('error', () => undefined)
await runCommandLine(process.argv.slice(2))

import type { Command } from 'commander'
import type { Verification } from '../../export/verify-package.ts'
import { job } from '../../jobs/kinds/verify.ts'
import { EXIT, printJson, printLines, withJobRunner, withProgress } from '../terminal.ts'

export function register(program: Command): void {
  program
    .command('verify')
    .description("test a package's integrity and replay its walkthrough")
    .argument('<package>')
    .option('--json', 'print { ok, verdict, validated, outcome, rechecked, problems }')
    .action(async (file: string, { json }: { json?: boolean }) => {
      const found = await withJobRunner((runner) =>
        withProgress({ json }, (onProgress) => runner.run(job, { file }, { onProgress })),
      )
      if (json) printJson(found)
      else printLines(...linesOf(found, file))
      if (!found.ok)
        process.exitCode = found.rechecked && found.verdict === 'undecided' ? EXIT.undecided : EXIT.fails
    })
}

function linesOf(
  { ok, problems, verdict, validated, outcome, rechecked }: Verification,
  file: string,
): string[] {
  const lines = problems.map(({ message }) => message)
  if (rechecked)
    lines.unshift(`It was made on another version of the simulation, so it was checked afresh: ${verdict}.`)
  if (!ok) return [...lines, `${file} does not verify.`]
  lines.push(`${file} is intact, and ${outcome ? 'its walkthrough wins' : 'has no walkthrough to replay'}.`)
  return validated
    ? lines
    : [...lines, `It is NOT validated: its export was forced, and its verdict is "${verdict}".`]
}

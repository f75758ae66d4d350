import { existsSync } from 'node:fs'
import { chromium } from '@playwright/test'
import { findChromium } from '../main/browser/find-chromium.ts'
import { run } from './run.ts'

function obtainChromium(): boolean {
  if (findChromium() ?? existsSync(chromium.executablePath())) return true
  const hasApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get')
  const install =
    'DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core'
  if (hasApt && run(`apt-get update -qq && ${install}`) && findChromium()) return true
  return run('npx playwright install chromium')
}

const script = (name: string) => (): boolean => run(`npm run --silent ${name}`)

const STEPS: [name: string, passes: () => boolean][] = [
  ['format', script('format:check')],
  ['lint', script('lint')],
  ['types', script('typecheck')],
  ['layers', script('layers')],
  ['build', script('build')],
  ['Chromium', obtainChromium],
  ['unit tests', script('test:unit')],
  ['Playwright', script('test:e2e')],
]

// Every step runs, so that one run shows all that is wrong.
const summary = STEPS.map(([name, passes]) => {
  console.log(`\n── ${name}`)
  const started = performance.now()
  const passed = passes()
  if (!passed) process.exitCode = 1
  return `${passed ? 'passed' : 'FAILED'}  ${name} (${Math.round((performance.now() - started) / 1000)} s)`
})
console.log(`\n${summary.join('\n')}`)

import { existsSync } from 'node:fs'
import { chromium } from '@playwright/test'
import { findChromium } from '../main/browser/find-chromium.ts'
import { run, type RunOptions } from './run.ts'

async function obtainChromium(): Promise<boolean> {
  if (findChromium() ?? existsSync(chromium.executablePath())) return true
  const hasApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get')
  const install =
    'DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core'
  if (hasApt && (await run(`apt-get update -qq && ${install}`)) && findChromium()) return true
  return run('npx playwright install chromium')
}

const summary: string[] = []

async function step(name: string, passes: () => Promise<boolean>): Promise<void> {
  console.log(`\n── ${name}`)
  const started = performance.now()
  const passed = await passes()
  if (!passed) process.exitCode = 1
  const seconds = Math.round((performance.now() - started) / 1000)
  summary.push(`${passed ? 'passed' : 'FAILED'}  ${name} (${seconds} s)`)
}

const script = (name: string, options?: RunOptions) => (): Promise<boolean> =>
  run(`npm run --silent ${name}`, options)

async function checkSource(...names: string[]): Promise<void> {
  for (const name of names) await step(name, script(name, { yields: true }))
}

// Every step runs, so that one run shows all that is wrong. The source is checked in the time that the tests leave idle.
const checked = Promise.all([checkSource('lint'), checkSource('format:check', 'typecheck', 'layers')])
await step('build', script('build'))
await step('Chromium', obtainChromium)
await step('unit tests', script('test:unit'))
await step('Playwright', script('test:e2e'))
await checked
console.log(`\n${summary.join('\n')}`)

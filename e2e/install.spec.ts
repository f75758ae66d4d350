import { execSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { installedPath } from '../main/project/installation.ts'
import { expect, test } from './fixture.ts'
import { serveEditor } from './launch.ts'

test.skip(({ host }) => host !== 'browser', 'The package is the same for both hosts.')
test.skip(!process.env.FOOTHOLD_LONG, 'a long run: set FOOTHOLD_LONG=1')

test('the packed tarball gives the command, the editor and both libraries', async ({ scratch, page }) => {
  const env = { ...process.env, FOOTHOLD_HOME: scratch.path('home') }
  const run = (command: string, cwd = scratch.path()) =>
    execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' })
  run(`npm pack --ignore-scripts --pack-destination "${scratch.path()}"`, installedPath())
  const [tarball] = readdirSync(scratch.path())
  scratch.write('package.json', '{}')
  run(`npm install ./${tarball} --prefix . --prefer-offline --no-audit --no-fund`)

  const sample = scratch.path('node_modules', 'foothold', 'resources', 'levels')
  run(`npx foothold export "${sample}/starter/starter.level.json" -o sample.foothold`)
  run('npx foothold verify sample.foothold')

  scratch.write(
    'game.mjs',
    "for (const name of ['collision', 'runtime']) console.log(Object.keys(await import(`foothold/${name}`)).join())",
  )
  expect(run('node game.mjs')).toMatch(/createWalker.*\n.*loadPackage/)
  expect(existsSync(scratch.path('node_modules', 'electron', 'install.js'))).toBe(true)

  const editor = await serveEditor(
    scratch.path('home'),
    undefined,
    scratch.path('node_modules', 'foothold', 'out', 'main', 'cli.js'),
  )
  await page.goto(editor.url)
  await expect(page.getByRole('treeitem').first()).toBeVisible()
  await editor.stop()
})

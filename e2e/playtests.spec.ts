import { existsSync, readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { box } from '../core/play/testing/levels.ts'
import { expectAccessible } from './accessibility.ts'
import { expect, test, type Scratch } from './fixture.ts'
import { foothold, serveSite } from './site.ts'
import { holdTheClock, latestFrame, pass } from './walkthrough.ts'

const REMARK = '<img src=x onerror=alert(1)> How do I get out?'
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true })
const room = (id: string, z: number) => ({
  id,
  position: [0, 1.25, z],
  shape: { type: 'room', size: [4, 3, 7] },
})
const corridor = [
  room('room', -2),
  { id: 'start', role: { type: 'spawn' } },
  box('exit', [0, 1, -4], [4, 2, 1], { type: 'goal' }),
]
const lever = box('lever', [0, 1.65, -1], [2, 0.3, 0.1], { type: 'switch' })
const VAULT = {
  name: 'Vault',
  scripts: ['secret.ts'],
  objects: [...corridor, lever, room('cell', 20), { id: 'straw', position: [0, 0, 20] }],
}
/** No search guesses where to stand. */
const SECRET = `on.use('lever', () => {
  if (game.has('key') && Math.abs(game.player().position[0] - 0.4667) < 0.002) game.teleport('straw')
})`

function writeGame(scratch: Scratch) {
  const wires = [{ when: 'start', do: [{ type: 'give', item: 'key' }] }]
  scratch.level({ name: 'Hall', objects: corridor, wires }, 'project/hall.level.json')
  scratch.level(VAULT, 'project/vault.level.json')
  scratch.write('project/secret.ts', SECRET)
  const levels = ['hall.level.json', 'vault.level.json']
  const game = { format: 'foothold-game', version: 1, name: 'Saga', levels, items: [{ id: 'key' }] }
  return scratch.write('project/saga.game.json', JSON.stringify(game))
}

test('a game is recorded in its web export, and the editor shows the recording and checks from it', async ({
  scratch,
  page: player,
  launch,
}) => {
  const file = writeGame(scratch)
  const sent = scratch.path('mail', 'ana.playtest.json')

  await test.step('the player agrees, plays through a reload, makes a remark and saves a file', async () => {
    expect(foothold(scratch, 'export', file, '--web', 'site', '--force').status).toBe(0)
    const { url } = await serveSite(scratch.path('site'))
    const requests: string[] = []
    player.on('request', (request) => requests.push(`${request.method()} ${request.url()}`))
    async function hold(key: string, ticks: number) {
      await player.keyboard.down(key)
      await pass(player, ticks)
      await player.keyboard.up(key)
    }
    await player.setViewportSize({ width: 560, height: 420 })
    await holdTheClock(player)
    await player.goto(`${url}#playtest`)
    await latestFrame(player)
    await expect(player.getByText('Nothing is sent anywhere.')).toBeVisible()
    await expectAccessible(player, '.hud-sheet')
    await button(player, 'Record and play').click()
    await hold('KeyW', 30)
    await player.reload()
    await latestFrame(player)
    await expect(player.getByRole('status')).toContainText('Recording')
    await button(player, 'Continue').click()
    await hold('KeyW', 30)
    await expect(player.locator('.hud-prompt')).toHaveAttribute('data-object', 'lever')
    await hold('KeyD', 7)
    await pass(player, 5)
    await hold('KeyE', 2)
    for (let turn = 0; turn < 4; turn++) await hold('KeyW', 15)
    await player.keyboard.press('KeyR')
    await player.getByRole('textbox', { name: 'Remark' }).fill(REMARK)
    await player.keyboard.press('Enter')
    await pass(player, 5)
    await player.keyboard.press('Escape')
    const download = player.waitForEvent('download')
    await button(player, 'Save the recording').click()
    expect((await download).suggestedFilename()).toMatch(/^saga-\w+\.playtest\.json$/)
    await (await download).saveAs(sent)
    const isOwnFile = (line: string) => line.startsWith(`GET ${url}`) && !line.includes('?')
    expect(requests.filter((line) => !isOwnFile(line) && !/^GET (blob|data):/.test(line))).toEqual([])
    await player.close()
  })

  const { page, drop } = await launch({ file })
  const verdict = page.locator('[data-verdict]').first()
  const players = page.getByRole('list', { name: 'Players' })

  await test.step('bad files are refused by name, and the good one loads and fails the check', async () => {
    await expect(verdict).toHaveText('Game passes')
    const text = readFileSync(sent, 'utf8')
    const levels = [
      { name: 'Moon', objects: ['crater'] },
      { name: 'Mars', objects: ['dune'] },
    ]
    scratch.write('mail/cut.playtest.json', text.slice(0, 400))
    scratch.write('mail/other.playtest.json', JSON.stringify({ ...JSON.parse(text), name: 'Moon', levels }))
    await drop([scratch.path('mail')])
    await expect(players.getByRole('listitem')).toHaveText([/^ana/])
    await expect(page.getByRole('list', { name: 'Refused files' }).getByRole('listitem')).toHaveText([
      /^cut.playtest.json was refused/,
      /^other.playtest.json was refused: it was recorded in "Moon"/,
    ])
    await expect(page.getByText('1 of 1 player finished')).toBeVisible()
    await expect(verdict).toHaveText('Game fails')
    await button(page, 'Steps').click()
    await expect(page.getByRole('row', { name: /exit/ })).toContainText('1 of 1')
    await expectAccessible(page, '.playtests')
  })

  await test.step('the next level has the remark, and the recording is played there', async () => {
    await page.keyboard.press('Alt+PageDown')
    await expect(page.getByText('0 of 1 player finished')).toBeVisible()
    await expect(page.getByRole('list', { name: 'Trouble spots' })).toContainText('Gave up')
    await page.getByRole('button', { name: /^Remarks/ }).click()
    await page.getByRole('list', { name: 'Remarks' }).getByText(REMARK).click()
    await expect(page.locator('.playtest-pin').getByText(REMARK)).toBeVisible()
    await button(page, 'Watch ana').click()
    await expect(page.getByText('The replay has ended.')).toBeVisible()
    await expect(page.getByLabel('Read-out')).toHaveAttribute('data-feet', /,1[67]\.\d+$/)
    await page.keyboard.press('Escape')
  })

  await test.step('once the level is mended, its trail is followed, and it can be removed', async () => {
    scratch.write('project/secret.ts', '')
    await expect(verdict).toHaveText('Game passes')
    await button(page, 'Watch ana').click()
    const bar = page.getByRole('group', { name: 'The trail of ana' })
    await expect(bar).toContainText('no longer play the same')
    await expect(bar).toContainText(REMARK)
    await page.keyboard.press('Escape')
    await expect(bar).toBeHidden()
    await button(page, 'Remove ana').click()
    await expect(players).toBeHidden()
    expect(existsSync(scratch.path('project/playtests/removed/ana.playtest.json'))).toBe(true)
    await button(page, 'Undo').last().click()
    await expect(players).toContainText('ana')
  })
})

import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { scratchFolder } from '../files/testing/folders.ts'
import { writeSite } from './write-site.ts'

const player = (version: string) =>
  new Map(['index.html', `a-${version}.js`, `b-${version}.js`].map((path) => [path, Buffer.from(version)]))
const LEVEL = Buffer.from('level')

describe('a web export', () => {
  it('replaces its own files, and deletes no others, nor one of its own that was edited', async () => {
    const folder = scratchFolder({ 'notes.txt': 'mine' })
    await writeSite(folder, player('1'), LEVEL)
    writeFileSync(join(folder, 'b-1.js'), 'edited')
    await writeSite(folder, player('2'), Buffer.from('next'))
    expect(readdirSync(folder).sort().join(' ')).toBe(
      'a-2.js b-1.js b-2.js foothold-site.json index.html level.zip notes.txt',
    )
    expect(readFileSync(join(folder, 'level.zip'), 'utf8')).toBe('next')
  })

  it.each(['index.html', 'level.zip'])("writes nothing where someone else's %s lies", async (name) => {
    const folder = scratchFolder({ [name]: 'mine' })
    await expect(writeSite(folder, player('1'), LEVEL)).rejects.toThrow(
      `${name}: this is not as an export left it`,
    )
    expect(readdirSync(folder)).toEqual([name])
  })

  it('says so when its folder is a file', async () => {
    const file = join(scratchFolder({ site: '' }), 'site')
    await expect(writeSite(file, player('1'), LEVEL)).rejects.toThrow('a site needs a folder')
  })
})

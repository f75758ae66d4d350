import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, it } from 'vitest'
import { installedPath } from '../main/project/installation.ts'

const PAGES = [
  'README.md',
  ...readdirSync(installedPath('docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
]

function anchorsIn(file: string) {
  const headings = [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)]
  return headings.map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )
}

it.each(PAGES)('every link in %s leads somewhere', (page) => {
  const file = installedPath(page)
  const links = [...readFileSync(file, 'utf8').matchAll(/\]\((?!https:)([^)#\s]*)#?([^)\s]*)\)/g)]
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(file), path) : file
    return !existsSync(target) || (anchor !== '' && !anchorsIn(target).includes(anchor))
  })
  expect(broken.map(([link]) => link)).toEqual([])
})

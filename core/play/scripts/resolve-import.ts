/** The one of these paths that an import means. Only relative imports can be met. */
export function resolveImport(importer: string, request: string, paths: string[]): string | undefined {
  if (!request.startsWith('.')) return undefined
  const parts = importer.split('/').slice(0, -1)
  for (const part of request.split('/')) {
    if (part === '..' && parts.length > 0) parts.pop()
    else if (part !== '.') parts.push(part)
  }
  const path = parts.join('/')
  const spellings = [path, `${path}.ts`, `${path}.js`, path.replace(/\.js$/, '.ts'), `${path}/index.ts`]
  return spellings.find((spelling) => paths.includes(spelling))
}

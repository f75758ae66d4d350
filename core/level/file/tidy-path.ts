/** With forward slashes, and without "./" or a ".." that can be worked out. */
export function tidyPath(path: string): string {
  const kept: string[] = []
  for (const [index, part] of path.split(/[\\/]+/).entries()) {
    if (part === '..' && kept.length > 0 && !['..', ''].includes(kept[kept.length - 1])) kept.pop()
    else if (part !== '.' && (part !== '' || index === 0)) kept.push(part)
  }
  return kept.join('/')
}

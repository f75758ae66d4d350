/** Adds an ending such as "level.json" to a name that lacks it. "vault.json" and "vault.level" get only the rest. */
export function withExtension(path: string, extensions: string[] = []): string {
  const endsWith = (ending: string): boolean => path.toLowerCase().endsWith(`.${ending}`)
  if (extensions.length === 0 || extensions.includes('*') || extensions.some(endsWith)) return path
  const typed = extensions[0].split('.').find(endsWith)
  return `${typed ? path.slice(0, -typed.length - 1) : path}.${extensions[0]}`
}

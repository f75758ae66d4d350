/** An edit calls it with a sentence for each thing that it changed, or could not keep, beyond what it names. */
export type Tell = (sentence: string) => void

/** For where nobody is there to read it. */
export const UNHEARD: Tell = () => undefined

const MOST_NAMED = 3

/** Such as `"a", "b" and 4 more`. */
export function listOf(ids: Iterable<string>): string {
  const names = [...new Set(ids)].map((id) => `"${id}"`)
  if (names.length > MOST_NAMED)
    names.splice(MOST_NAMED - 1, Infinity, `${names.length - MOST_NAMED + 1} more`)
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names[0]
}

/** What following a file did. The lists hold the ids of objects. */
export interface PartChanges {
  added: string[]
  moved: string[]
  resized: string[]
  /** Each is "old to new", by the names in the file. */
  renamed: string[]
  removed: string[]
  /** Gone from the file, but kept for their roles, wires or children. */
  missing: string[]
  /** Parts that share a name took each other's numbers, as when one of them is deleted. */
  renumbered: boolean
  /** The whole file was scaled or turned by its unit or up axis. */
  reread: boolean
}

const HEADINGS = [
  ['added', 'Added'],
  ['moved', 'Moved'],
  ['resized', 'Resized'],
  ['renamed', 'Renamed'],
  ['removed', 'Removed'],
  ['missing', 'Gone from the file, but kept because the level uses it'],
] as const

const MOST_NAMED = 5

export function noChanges(): PartChanges {
  return {
    added: [],
    moved: [],
    resized: [],
    renamed: [],
    removed: [],
    missing: [],
    renumbered: false,
    reread: false,
  }
}

/** Such as "Added: shelf. Moved: door, lever." It is empty if the designer would see no difference. */
export function describeChanges(changes: PartChanges): string {
  const sentences = HEADINGS.filter(([kind]) => changes[kind].length > 0).map(([kind, heading]) => {
    const more = changes[kind].length - MOST_NAMED
    return `${heading}: ${changes[kind].slice(0, MOST_NAMED).join(', ')}${more > 0 ? ` and ${more} more` : ''}.`
  })
  if (changes.reread) sentences.unshift('Its unit or up axis changed.')
  if (changes.renumbered && sentences.length === 0) return 'Parts of one name are in another order.'
  return sentences.join(' ')
}

/** Godot reads these as orders, after a dash or an underscore and before any digits. */
const GODOT_ENDING =
  /[-_]+(col|convcol|colonly|convcolonly|noimp|occ|occonly|navmesh|rigid|vehicle|wheel|alpha|vcol)([\d\s_]*)$/i
const UNREAL_PREFIX = /^(UCX|UBX|USP|UCP|MCDCX|SOCKET)_+/i
/** Engines turn most of these into underscores, which could make a hint of "stone.col". */
const UNSAFE = /[$.:@/\\"%[\]\p{Cc}]/gu

/** A name that no engine takes for an instruction: "stone_col_02" becomes "stoneCol_02". */
export function cleanName(name: string): string {
  return name
    .replace(UNSAFE, '_')
    .replace(
      GODOT_ENDING,
      (_, word: string, digits: string) => word[0].toUpperCase() + word.slice(1) + digits,
    )
    .replace(UNREAL_PREFIX, '$1-')
}

/** Gives out clean names, each once. */
export class Names {
  private readonly copies = new Map<string, number>()

  take(wanted: string): string {
    const stem = cleanName(wanted)
    let name = stem
    let copy = this.copies.get(stem) ?? 1
    while (this.copies.has(name)) name = cleanName(`${stem}_${++copy}`)
    this.copies.set(name, 1).set(stem, copy)
    return name
  }
}

/** What a node's name says about collision, by Godot's and Unreal's conventions. */
export interface NameHint {
  /** Without the part that is the hint. */
  name: string
  skipped?: boolean
  /** It is a collider and is not seen. */
  hidden?: boolean
  /** It collides by its convex hull. */
  convex?: boolean
}

const GODOT_ENDING = /^(.*)[-_$](col|convcol|colonly|convcolonly|noimp)([\d._ ]*)$/is
const UNREAL_PREFIX = /^(?:UCX|UBX|USP|UCP)_(.+)$/is

export function readNameHint(name: string): NameHint {
  const unreal = UNREAL_PREFIX.exec(name)
  if (unreal) return { name: unreal[1], hidden: true }
  const godot = GODOT_ENDING.exec(name)
  if (!godot) return { name }
  const ending = godot[2].toLowerCase()
  return {
    name: godot[1] + godot[3],
    skipped: ending === 'noimp',
    hidden: ending.endsWith('only'),
    convex: ending.startsWith('conv'),
  }
}

/** The names that a collider's visible mesh may have: "Wall_01.002" may be for "Wall_01" or "Wall". */
export function ownerNames(collider: string): string[] {
  const withoutCopyNumber = collider.replace(/\.\d+$/, '')
  return [collider, withoutCopyNumber, withoutCopyNumber.replace(/_\d+$/, '')]
}

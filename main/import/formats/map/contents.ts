export type Liquid = 'water' | 'slime' | 'lava'

/**
 * What a brush is made of. `clip` stops the player unseen, `mist` is seen and walked through, and `nothing` is
 * a trigger, a hint for the compilers, or a clip for others than the player.
 */
export type Contents = 'solid' | 'clip' | 'mist' | 'nothing' | Liquid

export function isLiquid(contents: Contents): contents is Liquid {
  return contents === 'water' || contents === 'slime' || contents === 'lava'
}

/** What a face or a patch is covered with. The flags are those of Quake 2 and 3, or 0. */
export interface Covering {
  texture: string
  contentFlags: number
  surfaceFlags: number
}

const CONTENT = {
  solid: 0x1,
  window: 0x2,
  auxiliary: 0x4,
  lava: 0x8,
  slime: 0x10,
  water: 0x20,
  mist: 0x40,
  areaPortal: 0x8000,
  playerClip: 0x10000,
  monsterClip: 0x20000,
  origin: 0x1000000,
  monster: 0x2000000,
  trigger: 0x40000000,
  noDrop: 0x80000000,
}
const VISIBLE_CONTENT = 0x7f
const SURFACE = { sky: 0x4, noDraw: 0x80, hint: 0x100, skip: 0x200, notSolid: 0x4000 }

/** The first that matches decides. The flags not listed (detail, ladder, currents) leave a brush as it is. */
const BY_FLAG: [number, Contents][] = [
  [CONTENT.origin | CONTENT.areaPortal | CONTENT.trigger | CONTENT.noDrop, 'nothing'],
  [CONTENT.solid | CONTENT.window | CONTENT.monster, 'solid'],
  [CONTENT.playerClip, 'clip'],
  [CONTENT.lava, 'lava'],
  [CONTENT.slime, 'slime'],
  [CONTENT.water, 'water'],
  [CONTENT.mist | CONTENT.auxiliary, 'mist'],
  [CONTENT.monsterClip, 'nothing'],
]

/** What a texture's name says. A `filler` covers the sides that nobody sees, and has no say among others. */
interface Meaning {
  contents: Contents
  unseen?: boolean
  filler?: boolean
}

const NOTHING: Meaning = { contents: 'nothing', unseen: true }
const EMPTY_FILLER: Meaning = { ...NOTHING, filler: true }
const BLOCKER: Meaning = { contents: 'clip', unseen: true }
const ORDINARY: Meaning = { contents: 'solid' }

/** The first that matches decides. Quake 3 keeps its tools in `common/`, and Quake 2 in folders like `e1u1/`. */
const BY_NAME: [RegExp, Meaning][] = [
  // Quake's own skip is solid, and so is that of the engines which read its maps.
  [/^(common|e\du\d)\/skip$|^common\/nodraw(nonsolid)?$/, EMPTY_FILLER],
  [/(^|\/)(skip|nodraw|null|caulk)$/, { ...BLOCKER, filler: true }],
  [/(^|\/)((monster|bot)_?clip|clip_?mon(ster)?)$/, NOTHING],
  [/(^|\/)((aaa)?trigger|hint(skip|local)?|origin|(area|cluster|anti)portal)$/, NOTHING],
  [/^common\/(lightgrid|donotenter|nodrop|nolight|alpha_?\d+(_.*)?)$|^sfx\/.*fog|^(\w+_)?fogs?\//, NOTHING],
  // Quake 3's weapon and missile clips stop the player too.
  [/(^|\/)((player|full|weap)_?)?clip$|^common\/(\w*clip\w*|ladder|cushion|slick|invisible)$/, BLOCKER],
  [/^common\/(water_?caulk|nodrawliquid)$/, { contents: 'water', unseen: true }],
  [/^common\/slime_?caulk$/, { contents: 'slime', unseen: true }],
  [/^common\/lava_?caulk$/, { contents: 'lava', unseen: true }],
  [/^common\/(energypad|\w+_nonsolid)$/, { contents: 'mist' }],
  // The sky is not drawn, so that a level can be seen into, and the editor's sky seen from it.
  [/(^|\/)sky[^/]*$|^skies\//, { contents: 'solid', unseen: true }],
]

function meaningOfName(texture: string): Meaning {
  const name = texture.toLowerCase().replace(/^textures\//, '')
  if (!/^[*!]|^liquids\//.test(name)) return BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? ORDINARY
  const contents = /lava/.test(name) ? 'lava' : /slime|acid/.test(name) ? 'slime' : 'water'
  return { contents, unseen: name.endsWith('skip') }
}

/** Tells what a map's faces are. It remembers each texture, of which a map has few. */
export class Coverings {
  private readonly byName = new Map<string, Meaning>()

  /** One ordinary face makes a brush solid, so that no wall is lost. */
  contentsOf(faces: Covering[]): Contents {
    const all = faces.map((face) => this.meaningOf(face))
    const deciding = all.every(({ filler }) => filler) ? all : all.filter(({ filler }) => !filler)
    const kinds = deciding.map(({ contents }) => contents)
    return kinds.includes('solid') ? 'solid' : kinds.includes('clip') ? 'clip' : kinds[0]
  }

  isDrawn(face: Covering): boolean {
    const { contents, unseen } = this.meaningOf(face)
    const isHidden = unseen || face.surfaceFlags & (SURFACE.sky | SURFACE.noDraw)
    return !isHidden && contents !== 'clip' && contents !== 'nothing'
  }

  /** Flags outrank the name: Quake 2 has one clip texture, and its flags say whom it stops. */
  private meaningOf({ texture, contentFlags, surfaceFlags }: Covering): Meaning {
    const named = this.byName.get(texture) ?? meaningOfName(texture)
    this.byName.set(texture, named)
    if (surfaceFlags & SURFACE.skip) return EMPTY_FILLER
    if (surfaceFlags & SURFACE.hint) return NOTHING
    const flagged = BY_FLAG.find(([flags]) => contentFlags & flags)?.[1]
    if (!flagged) return surfaceFlags & SURFACE.notSolid && named === ORDINARY ? { contents: 'mist' } : named
    const isSeenClip = flagged === 'clip' && contentFlags & VISIBLE_CONTENT
    return { contents: isSeenClip ? 'solid' : flagged, unseen: named.unseen }
  }
}

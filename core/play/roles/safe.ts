import { VOLUME, type Behaviour, type ThingWith } from './behaviour.ts'

export const safe: Behaviour<ThingWith<'safe'>> = {
  traits: { ...VOLUME, shelters: true },
  enter(game, _, __, zone) {
    const patch = zone.patch === undefined ? undefined : game.logic.patches[zone.patch]
    if (patch && !patch.fault) game.setSafePoint(patch.point)
  },
  movedReturnPoints: ({ returnPoints }) => returnPoints,
  returnPoint: ({ patches }, { id }) => patches.find(({ object, fault }) => object === id && !fault)?.point,
}

import initJolt from 'jolt-physics'

export const Jolt = await initJolt()
export const LAYER = 0

/** A Jolt world with one layer. */
export function createPhysics(maxBodies) {
  const pairs = new Jolt.ObjectLayerPairFilterTable(1)
  pairs.EnableCollision(LAYER, LAYER)
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1)
  layers.MapObjectToBroadPhaseLayer(LAYER, new Jolt.BroadPhaseLayer(0))
  const settings = new Jolt.JoltSettings()
  settings.mMaxBodies = maxBodies
  settings.mObjectLayerPairFilter = pairs
  settings.mBroadPhaseLayerInterface = layers
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1)
  return new Jolt.JoltInterface(settings)
}

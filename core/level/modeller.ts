import type { ManifoldToplevel } from 'manifold-3d'

let loading: Promise<ManifoldToplevel> | undefined

/** Loads Manifold, the solid modeller, which only cuts and hulls need. */
export function loadModeller(): Promise<ManifoldToplevel> {
  return (loading ??= import('manifold-3d').then(async ({ default: start }) => {
    const modeller = await start()
    modeller.setup()
    return modeller
  }))
}

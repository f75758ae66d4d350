import type { Feature } from './workbench/feature.ts'

// In a file of its own, since the bundler lifts these imports above all others in theirs.
export const ALL_FEATURES = Object.values(
  import.meta.glob<Feature>(['./viewport/feature.ts', './features/*/feature.{ts,tsx}'], {
    eager: true,
    import: 'feature',
  }),
)

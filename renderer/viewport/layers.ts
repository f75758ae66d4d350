/** The three.js layers of the viewport. A camera that shows only `game` sees what a player would. */
export const LAYERS = {
  game: 0,
  /** Grid, markers, gizmos, cuts and blockers. */
  editing: 1,
  volumes: 2,
  /** What stays in sight during a walk though no player would see it, such as contacts. */
  inspection: 3,
} as const

/** The three.js layers of the viewport. A camera that shows only `common` and `game` sees what a player would. */
export const LAYERS = {
  /** Sky and lights. */
  common: 0,
  /** The level's visible surfaces. */
  game: 1,
  /** Markers, cuts and blockers. */
  editing: 2,
  volumes: 3,
  /** What the designer sees of the level's workings, such as contacts. Each has its own switch. */
  inspection: 4,
  /** What is solid. It is empty unless the collision view is on, which shows it in place of `game`. */
  collision: 5,
} as const

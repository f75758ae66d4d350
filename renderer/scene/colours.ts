/** What each colour in the viewport means. One meaning, one colour, in every view and legend. */
export const COLOURS = {
  floor: '#3ecf7a',
  wall: '#ff9a3d',
  ceiling: '#b588ff',
  safe: '#27d3d8',
  hazard: '#ff4d4d',
  goal: '#ffd93d',
  trigger: '#5b8dff',
  blocker: '#a9b4c6',
  cut: '#d9a679',
  spawn: '#c4f05a',
  problem: '#ff3da6',
  noWayBack: '#7a5cff',
  selection: '#ffffff',
  x: '#f2626b',
  y: '#8fd14f',
  z: '#55a1ff',
} as const

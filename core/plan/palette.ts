const LIGHT = {
  paper: '#eef0f3',
  floor: '#ffffff',
  /** Floors shade towards these as they lie lower or higher than the storey's own. */
  sunken: '#b4c2d4',
  raised: '#e6dcc9',
  outside: '#e2e5ea',
  wall: '#3a404c',
  fitting: '#d5d3ce',
  ink: '#2b303a',
  fine: '#7b8492',
  quiet: '#596170',
  faint: '#c6cbd4',
  // Hues mean what they do in the viewport, at a strength that reads on the paper.
  spawn: '#4f7d00',
  goal: '#946f00',
  safe: '#00818a',
  hazard: '#cf2b2b',
  trigger: '#2f5fd8',
  blocker: '#6d7f99',
  item: '#b4540a',
  control: '#6c45c4',
  door: '#8a5a2b',
  problem: '#d1147c',
  route: '#1668c9',
  reachable: '#1fa85a',
  noWayBack: '#7a5cff',
}

export type Hue = keyof typeof LIGHT
export type Palette = Record<Hue, string>

const DARK: Palette = {
  paper: '#14171c',
  floor: '#2a303a',
  sunken: '#121c2b',
  raised: '#4d4d4e',
  outside: '#1a1e24',
  wall: '#929cad',
  fitting: '#4f5663',
  ink: '#e2e5eb',
  fine: '#8690a0',
  quiet: '#a6adba',
  faint: '#363d49',
  spawn: '#c4f05a',
  goal: '#ffd93d',
  safe: '#27d3d8',
  hazard: '#ff6b6b',
  trigger: '#7ba3ff',
  blocker: '#a9b4c6',
  item: '#ffab5e',
  control: '#c3a4ff',
  door: '#d9a679',
  problem: '#ff5cb4',
  route: '#8cc8ff',
  reachable: '#3ecf7a',
  noWayBack: '#8f78ff',
}

export const PALETTES = { light: LIGHT, dark: DARK }

/** For paper, and for files that are read anywhere. */
export const PRINT: Palette = { ...LIGHT, paper: '#ffffff', outside: '#f3f4f6', floor: '#fbf8f1' }

export function mix(from: string, to: string, share: number): string {
  const channels = [1, 3, 5].map((at) => {
    const [a, b] = [from, to].map((colour) => parseInt(colour.slice(at, at + 2), 16))
    return Math.round(a + (b - a) * share)
      .toString(16)
      .padStart(2, '0')
  })
  return `#${channels.join('')}`
}

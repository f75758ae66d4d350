// Math.sin and its kin round differently from one engine to the next. These use only + - * / and
// sqrt, which are the same everywhere. Angles are in degrees, so right angles come out exact.

export const RADIANS_PER_DEGREE = Math.PI / 180

export function sinDegrees(angle: number): number {
  const quarters = Math.round(angle / 90)
  const rest = (angle - quarters * 90) * RADIANS_PER_DEGREE
  const size = quarters & 1 ? series(rest, 0) : rest * series(rest, 1)
  return quarters & 2 ? 0 - size : size
}

export function cosDegrees(angle: number): number {
  return sinDegrees(angle + 90)
}

/** Taylor's series for cos(x) (offset 0) or sin(x) / x (offset 1), to full precision within 45°. */
function series(x: number, offset: 0 | 1): number {
  let sum = 1
  for (let n = 16 + offset; n > 1; n -= 2) sum = 1 - (sum * x * x) / (n * (n - 1))
  return sum
}

/** The angle from +X to the point (x, y), from -180 to 180. */
export function atan2Degrees(y: number, x: number): number {
  const across = Math.abs(x)
  const up = Math.abs(y)
  if (across === 0 && up === 0) return 0
  const acute = up <= across ? atanDegrees(up / across) : 90 - atanDegrees(across / up)
  const angle = x < 0 ? 180 - acute : acute
  return y < 0 ? -angle : angle
}

/** For slopes from 0 to 1. Halving the angle twice makes the series short. */
function atanDegrees(slope: number): number {
  const half = slope / (1 + Math.sqrt(1 + slope * slope))
  const quarter = half / (1 + Math.sqrt(1 + half * half))
  let sum = 0
  for (let n = 23; n > 0; n -= 2) sum = 1 / n - sum * quarter * quarter
  return (4 * quarter * sum) / RADIANS_PER_DEGREE
}

export function acosDegrees(cosine: number): number {
  return atan2Degrees(Math.sqrt(Math.max(0, 1 - cosine * cosine)), cosine)
}

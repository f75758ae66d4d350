export function pointText(point: readonly number[]): string {
  // Adding zero after rounding keeps "-0.00" from showing.
  return point.map((value) => (Math.round(value * 100) / 100 + 0).toFixed(2)).join(', ')
}

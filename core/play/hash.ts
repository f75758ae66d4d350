/** Sixteen hex digits from two FNV-style lanes. It tells states apart; it is no defence against forgery. */
export function hashOf(state: unknown): string {
  const text = typeof state === 'string' ? state : JSON.stringify(state ?? null)
  let low = 0x811c9dc5
  let high = 0x1b873593
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193)
    high = Math.imul(high ^ low ^ (high >>> 15), 0x85ebca6b)
  }
  return [high, low].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('')
}

/** What a warm checker keeps between checks of one level, on one thread. Only the checker looks inside. */
export interface CheckMemory {
  readonly kind: 'check-memory'
}

export function createCheckMemory(): CheckMemory {
  return { kind: 'check-memory' }
}

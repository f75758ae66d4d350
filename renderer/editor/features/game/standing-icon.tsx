import type { ReactNode } from 'react'
import { STANDINGS } from '../../workbench/standing.ts'
import type { LevelEntry } from './use-overview.ts'

export function StandingIcon({ level: { standing, isStale } }: { level: LevelEntry }): ReactNode {
  const { Icon, tone, words } = STANDINGS[standing]
  const label = isStale ? `${words}, before the last edit` : words
  return <Icon className={isStale ? 'quiet' : tone} role="img" aria-hidden={false} aria-label={label} />
}

import type { ReactNode } from 'react'
import { STANDINGS } from '../../workbench/standing.ts'
import type { LevelEntry } from './use-overview.ts'

export function StandingIcon({ level: { standing } }: { level: LevelEntry }): ReactNode {
  const { Icon, tone, words } = STANDINGS[standing]
  return <Icon className={tone} role="img" aria-hidden={false} aria-label={words} />
}

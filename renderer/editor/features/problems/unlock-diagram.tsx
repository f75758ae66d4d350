import { CircleDashed, CircleDot, CircleOff, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { UnlockNode, Unlocks } from '../../../../core/check/report.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import { findObject } from '../../../../core/level/structure.ts'
import { layOut } from './unlock-layout.ts'

// The diagram runs down the page, since a puzzle is longer than it is wide.
const NODE = { width: 136, height: 36 }
const PITCH = { across: 148, down: 70 }

const NEEDS: Record<NonNullable<UnlockNode['need']>, { Icon: LucideIcon; title: string; meaning: string }> = {
  needed: { Icon: CircleDot, title: 'Needed', meaning: 'Every win goes by way of these.' },
  optional: { Icon: CircleDashed, title: 'Optional', meaning: 'A player can win without these.' },
  unused: { Icon: CircleOff, title: 'Unused', meaning: 'Nothing uses these.' },
}

/** It is the diagram's legend too. */
export function NeedList({ unlocks }: { unlocks: Unlocks }): ReactNode {
  const nodes = unlocks.nodes.filter(({ type, need }) => need && type !== 'start')
  if (nodes.length === 0) return null
  return (
    <dl className="needs">
      {Object.entries(NEEDS).map(([need, { Icon, title, meaning }]) => (
        <div key={need} data-need={need} title={meaning}>
          <dt className="row">
            <Icon /> {title}
          </dt>
          <dd>
            {[...new Set(nodes.flatMap((node) => (node.need === need ? node.label : [])))].join(', ') || '–'}
          </dd>
        </div>
      ))}
    </dl>
  )
}

interface DiagramProps {
  unlocks: Unlocks
  /** Which says what is required. */
  level: Level
  onVisit: (object: string) => void
}

export function UnlockDiagram({ unlocks, ...rest }: DiagramProps): ReactNode {
  const spots = layOut(unlocks)
  const corner = (key: string): { left: number; top: number } => ({
    left: (spots.get(key)?.row ?? 0) * PITCH.across,
    top: (spots.get(key)?.column ?? 0) * PITCH.down,
  })
  const corners = unlocks.nodes.map(({ key }) => corner(key))
  const width = Math.max(0, ...corners.map(({ left }) => left)) + PITCH.across
  const height = Math.max(0, ...corners.map(({ top }) => top)) + NODE.height
  const arrows = unlocks.edges.map((edge) => {
    const [a, b] = [corner(edge.from), corner(edge.to)]
    return {
      ...edge,
      x1: a.left + NODE.width / 2,
      y1: a.top + NODE.height,
      x2: b.left + NODE.width / 2,
      y2: b.top,
    }
  })
  return (
    <div className="unlocks" style={{ width, height }}>
      <svg width={width} height={height} aria-hidden>
        <marker
          id="unlock-arrow"
          viewBox="0 0 8 8"
          refX={7}
          refY={4}
          markerWidth={6}
          markerHeight={6}
          orient="auto"
        >
          <path d="M0 0L8 4L0 8z" />
        </marker>
        {arrows.map(({ x1, y1, x2, y2 }, index) => (
          <path
            key={index}
            d={`M${x1} ${y1}C${x1} ${y1 + 20} ${x2} ${y2 - 24} ${x2} ${y2}`}
            markerEnd="url(#unlock-arrow)"
          />
        ))}
        {unlocks.nodes.map(({ key }) => {
          const first = arrows.find(({ to }) => to === key)
          return (
            first && (
              <text key={key} x={first.x2 + 7} y={first.y2 - 5}>
                {first.label}
              </text>
            )
          )
        })}
      </svg>
      {unlocks.nodes.map((node) => (
        <UnlockBox key={node.key} node={node} corner={corner(node.key)} {...rest} />
      ))}
    </div>
  )
}

interface BoxProps extends Omit<DiagramProps, 'unlocks'> {
  node: UnlockNode
  corner: { left: number; top: number }
}

function UnlockBox({ node, corner, level, onVisit }: BoxProps): ReactNode {
  const { label, type, object, reached } = node
  const need = reached && type !== 'start' ? node.need : undefined
  const isRequired = object !== undefined && findObject(level, object)?.required === true
  const about = [type !== label && type, !reached && 'never reached', isRequired && 'required'].filter(
    Boolean,
  )
  const Icon = need && NEEDS[need].Icon
  const Box = object === undefined ? 'div' : 'button'
  return (
    <Box
      className={reached ? 'unlock' : 'unlock unreached'}
      style={{ ...corner, ...NODE }}
      data-need={need}
      data-required={isRequired}
      title={[label, need && NEEDS[need].title, object && 'Click to select it.'].filter(Boolean).join('\n')}
      onClick={object === undefined ? undefined : () => onVisit(object)}
    >
      {Icon && <Icon role="img" aria-hidden={false} aria-label={NEEDS[need].title} />}
      <span className="grow">
        <span className="clip">{label}</span>
        <span className="quiet clip">{about.join(', ')}</span>
      </span>
    </Box>
  )
}

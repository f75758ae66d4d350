import { useEffect, useRef, type ReactNode } from 'react'
import { Vector3 } from 'three'
import { KIND_TITLES, type Finding } from '../../../../core/check/report.ts'
import { COLOURS } from '../../../scene/colours.ts'
import { useCheck, useEditorState } from '../../document/editor-context.ts'
import { levelStore } from '../../document/per-level.ts'
import { useViewport } from '../../viewport/level-viewport.ts'
import { showPins, useView } from '../../viewport/view-settings.ts'

const MOST_PINS = 60
/** Any more, and their names would cover the level. */
const MOST_NAMED = 8

export const chosenFinding = levelStore<{ finding?: Finding }>({})

/** A finding with no place of its own stands at the origin. */
export function isPlaced({ position }: Finding): boolean {
  return position.some((part) => part !== 0)
}

/** Marks each error, and the chosen finding, in the viewport. They show through walls, and let clicks through. */
export function FindingPins(): ReactNode {
  const { findings, stale } = useCheck()
  const chosen = chosenFinding.useState((state) => state.finding)
  const editing = useEditorState((state) => state.mode === 'editing')
  // A plan has its own marks for them.
  const isFlat = useView((state) => state.drawing !== undefined)
  if (!showPins.useValue() || !editing || isFlat) return null
  const pinned = findings.filter(
    (finding) =>
      isPlaced(finding) &&
      (finding === chosen || (finding.severity === 'error' && finding.accepted === undefined)),
  )
  return pinned
    .slice(0, MOST_PINS)
    .map((finding, index) => (
      <Pin
        key={index}
        finding={finding}
        named={finding === chosen || pinned.length <= MOST_NAMED}
        faint={stale.has(finding)}
      />
    ))
}

function Pin({ finding, named, faint }: { finding: Finding; named: boolean; faint: boolean }): ReactNode {
  const viewport = useViewport()
  const element = useRef<HTMLSpanElement>(null)
  useEffect(() => {
    function follow(): void {
      const at = viewport.toScreen(new Vector3(...finding.position))
      if (element.current)
        Object.assign(element.current.style, {
          display: at ? '' : 'none',
          transform: `translate(${at?.x}px, ${at?.y}px)`,
        })
    }
    follow()
    return viewport.beforeDraw(follow)
  }, [viewport, finding])
  return (
    <span
      ref={element}
      className="pin"
      style={{ opacity: faint ? 0.5 : 1, color: COLOURS.problem }}
      aria-hidden
    >
      <span className="pin-label">{named ? KIND_TITLES[finding.kind] : '!'}</span>
    </span>
  )
}

import { useEffect, useState, type ReactNode } from 'react'
import { Vector3 } from 'three'
import { COLOURS } from '../../scene/colours.ts'
import type { StraightView } from './camera-rig.ts'
import { useViewport } from './level-viewport.ts'

const ARM = 26
const TIPS: [StraightView, 'x' | 'y' | 'z', 1 | -1][] = [
  ['right', 'x', 1],
  ['left', 'x', -1],
  ['top', 'y', 1],
  ['bottom', 'y', -1],
  ['front', 'z', 1],
  ['back', 'z', -1],
]

/** Shows which way the axes run. A click on one looks along it. */
export function AxisWidget(): ReactNode {
  const viewport = useViewport()
  const { rig } = viewport
  const [, setFacing] = useState('')
  useEffect(
    () => viewport.beforeDraw(() => setFacing(`${rig.yaw} ${rig.pitch} ${rig.straight}`)),
    [viewport, rig],
  )

  const toView = rig.orientation.invert()
  const tips = TIPS.map(([view, axis, sign]) => {
    const at = new Vector3().setComponent('xyz'.indexOf(axis), sign * ARM).applyQuaternion(toView)
    return { view, axis, sign, at }
  })
  return (
    <div className="axis-widget" role="group" aria-label="Views along the axes">
      <svg viewBox="-38 -38 76 76" aria-hidden>
        {tips.map(
          ({ view, axis, sign, at }) =>
            sign > 0 && <line key={view} x2={at.x} y2={-at.y} stroke={COLOURS[axis]} strokeWidth={2} />,
        )}
      </svg>
      {tips.map(({ view, axis, sign, at }) => (
        <button
          key={view}
          type="button"
          tabIndex={-1}
          className={sign > 0 ? 'axis-tip' : 'axis-tip far'}
          aria-label={`View from the ${view}`}
          title={`View from the ${view}`}
          style={{
            translate: `${at.x}px ${-at.y}px`,
            zIndex: Math.round(at.z + ARM),
            background: COLOURS[axis],
          }}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => rig.lookStraight(view)}
        >
          {sign > 0 && axis.toUpperCase()}
        </button>
      ))}
      {rig.straight && <span className="card axis-view">{rig.straight}</span>}
    </div>
  )
}

import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Vector2 } from 'three'
import { useStore } from 'zustand'
import { useEditor } from '../../../document/editor-context.ts'
import type { FlatMark } from './marks.ts'
import { sketchOf } from './sketch-store.ts'
import './sketch.css'

const isText = ({ kind }: FlatMark): boolean => kind === 'label' || kind === 'warning'

/** Gizmos, guides and read-outs. As SVG they are crisp at any size, and hovering costs no 3D frame. */
export function Sketch(): ReactNode {
  const { marks } = useStore(sketchOf(useEditor()))
  return (
    <div className="sketch">
      <svg aria-hidden>{marks.map((mark, index) => !isText(mark) && <Figure key={index} {...mark} />)}</svg>
      {marks.map((mark, index) => isText(mark) && <ReadOut key={index} {...mark} />)}
    </div>
  )
}

function Figure({ kind, runs, colour, text, lit }: FlatMark): ReactNode {
  const path = runs.map((run) => `M${run.map(({ x, y }) => `${x} ${y}`).join('L')}`).join('')
  const last = runs[runs.length - 1]
  const end = last[last.length - 1]
  return (
    <g className={`mark ${kind}${lit ? ' lit' : ''}`} color={colour} data-handle={text}>
      {kind !== 'area' && <path className="shade" d={path} />}
      <path className="stroke" d={kind === 'area' ? `${path}Z` : path} />
      {kind === 'dot' && <circle className="tip" cx={end.x} cy={end.y} r={lit ? 6 : 4.5} />}
      {kind === 'block' && <rect className="tip" x={end.x - 6} y={end.y - 6} width={12} height={12} rx={2} />}
      {kind === 'arrow' && (
        <path className="tip" d="M4 0L-14 6.5Q-16 0 -14 -6.5Z" transform={aim(last[0], end)} />
      )}
    </g>
  )
}

function aim(from: Vector2, to: Vector2): string {
  return `translate(${to.x} ${to.y}) rotate(${(to.clone().sub(from).angle() * 180) / Math.PI})`
}

function ReadOut({ kind, runs: [[{ x, y }]], colour, text }: FlatMark): ReactNode {
  const style = { '--x': `${x}px`, '--y': `${y}px`, borderLeftColor: colour }
  return (
    <span className={`read-out ${kind}`} style={style}>
      {kind === 'warning' && <TriangleAlert />}
      {text}
    </span>
  )
}

import type { ReactNode } from 'react'

/** Says what the colours in the viewport mean. */
export function Legend({ entries }: { entries: [label: string, colour: string][] }): ReactNode {
  return (
    <div className="legend">
      {entries.map(([label, colour]) => (
        <span key={label} className="row">
          <span className="swatch" style={{ background: colour }} />
          {label}
        </span>
      ))}
    </div>
  )
}

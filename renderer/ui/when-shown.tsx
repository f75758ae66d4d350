import { useEffect, useRef, useState, type ReactNode } from 'react'

/** A panel behind another tab is still mounted. What is in here is not, and so costs nothing. */
export function WhenShown({ children }: { children: ReactNode }): ReactNode {
  const holder = useRef<HTMLDivElement>(null)
  const [shown, setShown] = useState(false)
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setShown(contentRect.width > 0))
    if (holder.current) observer.observe(holder.current)
    return () => observer.disconnect()
  }, [])
  return (
    <div ref={holder} className="panel grow">
      {shown && children}
    </div>
  )
}

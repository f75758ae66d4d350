import { useEffect, useRef, useState, type PointerEvent, type ReactNode } from 'react'
import type { Object3D } from 'three'
import { disposeModel, loadModel } from '../../../scene/load-model.ts'
import { reportError } from '../../../ui/notices.ts'
import { visualUrl } from '../../backend/assets.ts'
import { FIGURE, photograph } from './studio.ts'

const [WIDTH, HEIGHT] = [420, 340]

/** An asset beside a figure of a person. Dragging turns it. */
export function AssetPreview({
  assetKey,
  children,
}: {
  assetKey: string | undefined
  children?: ReactNode
}): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null)
  const [model, setModel] = useState<Object3D>()
  const [view, setView] = useState({ yaw: 25, pitch: -22 })
  const [head, setHead] = useState<{ x: number; y: number }>()

  useEffect(() => {
    if (assetKey === undefined) return
    let isWanted = true
    const loading = loadModel(visualUrl(assetKey))
    loading.then(({ scene }) => isWanted && setModel(scene), reportError)
    return () => {
      isWanted = false
      setModel(undefined)
      loading.then(({ scene }) => disposeModel(scene)).catch(() => undefined)
    }
  }, [assetKey])

  useEffect(() => {
    const frame = requestAnimationFrame(() => {
      if (model && canvas.current) setHead(photograph(model, canvas.current, { ...view, withFigure: true }))
    })
    return () => cancelAnimationFrame(frame)
  }, [model, view])

  function turn({ buttons, movementX, movementY }: PointerEvent): void {
    if (buttons !== 0)
      setView(({ yaw, pitch }) => ({
        yaw: yaw - movementX * 0.6,
        pitch: Math.max(-89, Math.min(30, pitch - movementY * 0.6)),
      }))
  }

  return (
    <div className="asset-preview" style={{ width: WIDTH, height: HEIGHT }}>
      <canvas
        ref={canvas}
        role="img"
        aria-label="Preview beside a person"
        width={WIDTH * devicePixelRatio}
        height={HEIGHT * devicePixelRatio}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={turn}
      />
      {head && (
        <span className="card asset-figure" style={{ left: `${head.x * 100}%`, top: `${head.y * 100}%` }}>
          {FIGURE.height} m ▾
        </span>
      )}
      {children}
    </div>
  )
}

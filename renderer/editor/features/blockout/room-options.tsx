import type { ReactNode } from 'react'
import { GridChoice, Tick } from '../../viewport/tools/snap-options.tsx'
import { roomsHaveCeilings } from './shape-kinds.ts'

export function RoomOptions(): ReactNode {
  return (
    <>
      <GridChoice />
      <Tick
        label="Ceiling"
        setting={roomsHaveCeilings}
        title="The section plane (K) sees into roofed rooms"
      />
    </>
  )
}

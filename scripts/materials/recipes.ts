import type { PresetName } from '../../core/level/materials/presets.ts'
import { cell, clouds, course, mix, noise, ramp, random, type Piece } from './noise.ts'

export interface Texel {
  /** From black to white. */
  shade: number
  /** Leans towards orange, or if negative towards blue. */
  warmth?: number
  /** In metres. */
  height: number
  roughness: number
}

type Recipe = (u: number, v: number) => Texel

/** From -1 to 1. */
const swing = (piece: Piece, seed: number): number => piece.chance(seed) * 2 - 1

/** Each piece shows another part of a pattern, so that nothing runs on across a joint. */
const within = (piece: Piece, u: number, v: number): [number, number] => [
  u + piece.chance(50),
  v + piece.chance(51),
]

function blend(from: Texel, to: Texel, share: number): Texel {
  return {
    shade: mix(from.shade, to.shade, share),
    warmth: mix(from.warmth ?? 0, to.warmth ?? 0, share),
    height: mix(from.height, to.height, share),
    roughness: mix(from.roughness, to.roughness, share),
  }
}

function mortar(u: number, v: number, shade: number, height: number, warmth = 0): Texel {
  const grit = clouds(u, v, 128, 128, 7, 2)
  return { shade: shade + 0.07 * grit, warmth, height: height + 0.0006 * grit, roughness: 1 }
}

const stone: Recipe = (u, v) => {
  const shift = (row: number): number => row * 0.5 + 0.3 * random(row, 0, 3)
  const block = course(u, v, {
    rows: 9,
    columns: 5,
    shift,
    unevenRows: 0.35,
    unevenColumns: 0.6,
    round: 0.008,
  })
  const [s, t] = within(block, u, v)
  const edge = block.edge + 0.0022 * clouds(s, t, 24, 24, 1) - 0.0005
  const [hewn, grit] = [clouds(s, t, 12, 16, 2, 5), clouds(s, t, 160, 160, 3, 2)]
  const pits = ramp(0.5, 0.8, noise(s, t, 150, 190, 4)) * ramp(0, 0.5, noise(s, t, 9, 9, 5))
  const flakes = ramp(0.1, 0.16, hewn) + ramp(-0.3, -0.24, hewn)
  const face = {
    shade: 0.8 + 0.075 * swing(block, 1) + 0.07 * clouds(s, t, 8, 14, 6, 5) + 0.035 * grit - 0.14 * pits,
    warmth: 0.03 * swing(block, 2) + 0.025 * clouds(s, t, 6, 10, 8),
    height:
      0.011 * ramp(-0.003, 0.009, edge) +
      0.006 * hewn +
      0.0012 * flakes +
      0.0005 * grit -
      0.0015 * pits +
      0.07 * (block.x * swing(block, 3) + block.y * swing(block, 4)),
    roughness: 0.86 + 0.1 * hewn,
  }
  return blend(mortar(u, v, 0.64, 0), face, ramp(0.0008, 0.0026, edge))
}

const brick: Recipe = (u, v) => {
  const shift = (row: number): number => row * 0.5 + 0.07 * random(row, 0, 1)
  const one = course(u, v, { rows: 24, columns: 8, shift, unevenColumns: 0.04, round: 0.005 })
  const [s, t] = within(one, u, v)
  const edge = one.edge + 0.0011 * clouds(s, t, 48, 48, 1, 3)
  const [clay, grit] = [clouds(s, t, 20, 44, 2), clouds(s, t, 220, 220, 3, 2)]
  const burnt = ramp(0.8, 1, one.chance(5))
  const pits = ramp(0.55, 0.8, noise(s, t, 130, 240, 4))
  const face = {
    shade: 0.8 + 0.075 * swing(one, 1) - 0.15 * burnt + 0.08 * clay + 0.04 * grit - 0.12 * pits,
    warmth: 0.03 + 0.035 * swing(one, 2) - 0.05 * burnt,
    height: 0.005 * ramp(0, 0.0055, edge) + 0.0014 * (clay + swing(one, 3) - pits) + 0.0003 * grit,
    roughness: 0.85 + 0.1 * clay - 0.15 * burnt,
  }
  // The joints lean to blue, so that they come out grey under a red tint.
  return blend(mortar(u, v, 0.84, -0.002, -0.27), face, ramp(0.0018, 0.003, edge))
}

const plaster: Recipe = (u, v) => {
  const bend = 0.03 * clouds(u, v, 5, 5, 1, 3)
  const [sweep, other] = [clouds(u + bend, v - bend, 6, 9, 2, 5), clouds(u - bend, v + bend, 10, 7, 3, 5)]
  const coats = ramp(0.05, 0.13, sweep) + ramp(0.12, 0.2, other)
  const grit = clouds(u, v, 180, 180, 4, 2)
  return {
    shade: 0.9 + 0.025 * clouds(u, v, 4, 4, 5, 6) + 0.008 * coats + 0.014 * grit * (2.2 - coats),
    warmth: 0.008 * clouds(u, v, 3, 3, 6),
    height: 0.0015 * sweep + 0.0007 * coats + 0.0002 * grit * (2.2 - coats),
    roughness: 0.92 - 0.09 * coats,
  }
}

const concrete: Recipe = (u, v) => {
  const panel = course(u, v, { rows: 4, columns: 2, shift: () => 0 })
  const [s, t] = within(panel, u, v)
  const fromTie = Math.hypot(
    Math.min(Math.abs(panel.x), Math.abs(Math.abs(panel.x) - 0.18)),
    Math.abs(panel.y) - 0.07,
  )
  const hollow = Math.max(ramp(0.006, 0.004, fromTie), 0.7 * ramp(0.0018, 0.0004, panel.edge))
  const pores = ramp(0.6, 0.8, noise(s, t, 230, 230, 1)) * ramp(-0.2, 0.5, noise(s, t, 10, 10, 2))
  const [stains, runs, grit] = [clouds(s, t, 6, 6, 3, 7), clouds(s, t, 44, 3, 4), noise(u, v, 400, 400, 5)]
  return {
    shade:
      0.84 + 0.025 * swing(panel, 1) + 0.06 * stains + 0.022 * runs + 0.02 * grit - 0.2 * (pores + hollow),
    warmth: 0.012 * clouds(s, t, 4, 4, 6),
    height: 0.0012 * stains + 0.0002 * grit - 0.002 * pores - 0.007 * hollow,
    roughness: 0.8 + 0.15 * stains + 0.2 * hollow,
  }
}

/** Grain that runs across the image. `scale` is how many metres that is. */
function timber(u: number, v: number, scale: number): Texel {
  const wander = clouds(u, v, scale, 5 * scale, 1, 2) + 0.05 * noise(u, v, 9 * scale, 30 * scale, 2)
  const rings = (((v * 34 * scale + 5 * wander) % 1) + 1) % 1
  const late = ramp(0.35, 0.9, rings) * ramp(1, 0.9, rings)
  const fibres = clouds(u, v, 5 * scale, 170 * scale, 3, 2)
  const bands = clouds(u, v, scale, 14 * scale, 4, 3)
  return {
    shade: 0.85 - 0.11 * late + 0.06 * fibres + 0.07 * bands,
    warmth: 0.03 * late - 0.02 * bands,
    height: 0.00022 * (fibres - late),
    roughness: 0.56 + 0.14 * late + 0.1 * fibres,
  }
}

const planks: Recipe = (u, v) => {
  const shift = (row: number): number => row * 0.38 + 0.12 * random(row, 0, 4)
  const board = course(u, v, { rows: 12, columns: 1, shift })
  const grain = timber(...within(board, u, v), 2)
  const nail = ramp(0.0028, 0.0016, Math.hypot(Math.abs(board.x) - 0.486, Math.abs(board.y) - 0.022))
  const face = {
    shade: (grain.shade + 0.08 * swing(board, 1) - 0.07 * ramp(0.008, 0, board.edge)) * (1 - 0.6 * nail),
    warmth: (grain.warmth ?? 0) + 0.025 * swing(board, 2),
    height: grain.height + 0.002 * ramp(0, 0.003, board.edge) + 0.025 * board.y * swing(board, 3),
    roughness: grain.roughness + 0.07 * swing(board, 4),
  }
  return blend({ shade: 0.3, height: -0.002, roughness: 1 }, face, ramp(0.0004, 0.0016, board.edge))
}

const tiles: Recipe = (u, v) => {
  const tile = course(u, v, { rows: 8, columns: 8, shift: () => 0, round: 0.004 })
  const [s, t] = within(tile, u, v)
  const glaze = clouds(s, t, 14, 14, 1, 5)
  const face = {
    shade: 0.9 + 0.04 * swing(tile, 1) + 0.03 * glaze - 0.03 * ramp(0.012, 0, tile.edge),
    warmth: 0.012 * swing(tile, 2),
    height:
      0.0025 * ramp(0, 0.006, tile.edge) +
      0.0004 * noise(s, t, 22, 22, 2) +
      0.025 * (tile.x * swing(tile, 3) + tile.y * swing(tile, 4)),
    roughness: 0.3 + 0.1 * glaze + 0.05 * swing(tile, 5),
  }
  return blend(mortar(u, v, 0.58, 0), face, ramp(0.0012, 0.0022, tile.edge))
}

const cobbles: Recipe = (u, v) => {
  const one = cell(u + 0.006 * noise(u, v, 14, 14, 1), v + 0.006 * noise(u, v, 14, 14, 2), 10, 3, 0.005)
  const [s, t] = within(one, u, v)
  const [lumps, grit] = [clouds(s, t, 20, 20, 4, 5), noise(s, t, 300, 300, 5)]
  const face = {
    shade: 0.8 + 0.1 * swing(one, 1) + 0.07 * lumps + 0.035 * grit,
    warmth: 0.04 * swing(one, 2),
    height:
      0.018 * (1 - Math.exp(-Math.max(0, one.edge) / 0.009)) +
      0.0025 * lumps +
      0.15 * (one.x * swing(one, 3) + one.y * swing(one, 4)) * ramp(0, 0.01, one.edge),
    roughness: 0.68 + 0.15 * lumps,
  }
  return blend(mortar(u, v, 0.52, 0.003, 0.05), face, ramp(0.001, 0.004, one.edge))
}

const slates: Recipe = (u, v) => {
  const rows = 10
  const shift = (row: number): number => row * 0.5
  const chipped = v + 0.0016 * clouds(u, v, 40, 10, 1, 3)
  const slate = course(u, chipped, { rows, columns: 8, shift, unevenColumns: 0.22 })
  const [s, t] = within(slate, u, v)
  const down = slate.y * rows + 0.5
  const riven = clouds(s, t, 22, 8, 2, 5)
  const face = {
    shade: (0.84 + 0.09 * swing(slate, 1) + 0.07 * riven) * mix(0.68, 1, ramp(0, 0.22, down)),
    warmth: 0.03 * swing(slate, 2),
    height: 0.012 * down + 0.0007 * ramp(0, 0.08, riven) + 0.001 * riven + 0.04 * slate.x * swing(slate, 3),
    roughness: 0.62 + 0.15 * riven,
  }
  return blend({ shade: 0.4, height: 0, roughness: 1 }, face, ramp(0.0003, 0.0018, slate.edge))
}

const metal: Recipe = (u, v) => {
  const plate = course(u, v, { rows: 2, columns: 2, shift: () => 0, round: 0.004 })
  const [s, t] = within(plate, u, v)
  const [inset, pitch] = [0.228, 0.076]
  const toNearest = (at: number): number => at - Math.round(at / pitch) * pitch
  const fromRivet = Math.min(
    Math.hypot(Math.abs(plate.x) - inset, toNearest(plate.y)),
    Math.hypot(Math.abs(plate.y) - inset, toNearest(plate.x)),
  )
  const rivet = Math.sqrt(Math.max(0, 1 - (fromRivet / 0.0065) ** 2))
  const [brushed, wear] = [clouds(s, t, 5, 250, 1, 2), clouds(s, t, 6, 6, 2, 6)]
  const grime = ramp(0.035, -0.01, plate.edge + 0.03 * wear)
  const face = {
    shade: 0.87 + 0.035 * swing(plate, 1) + 0.025 * brushed + 0.04 * wear - 0.13 * grime + 0.1 * rivet,
    warmth: 0.04 * grime,
    height: 0.003 * ramp(0, 0.004, plate.edge) + 0.006 * rivet + 0.001 * noise(s, t, 5, 5, 3),
    roughness: 0.42 + 0.07 * brushed + 0.12 * wear + 0.3 * grime,
  }
  return blend({ shade: 0.35, height: -0.002, roughness: 0.9 }, face, ramp(0.0005, 0.0016, plate.edge))
}

const rock: Recipe = (u, v) => {
  const [s, t] = [u + 0.022 * clouds(u, v, 6, 6, 1, 5), v + 0.022 * clouds(u, v, 6, 6, 2, 5)]
  const [slab, chip] = [cell(s, t, 4, 3, 0.001), cell(s, t, 13, 9, 0.001)]
  const tilt = (piece: Piece, width: number): number =>
    (piece.x * swing(piece, 1) + piece.y * swing(piece, 2)) * ramp(0, width, piece.edge)
  const crack = ramp(0.005, 0, slab.edge) * ramp(-0.25, 0.3, noise(u, v, 5, 5, 4))
  const [lumps, strata] = [clouds(u, v, 8, 8, 5, 7), clouds(s, t, 3, 30, 6)]
  return {
    shade: 0.79 + 0.025 * swing(chip, 3) + 0.1 * lumps + 0.07 * strata - 0.25 * crack,
    warmth: 0.035 * clouds(u, v, 4, 6, 7),
    height: 0.6 * tilt(slab, 0.03) + 0.8 * tilt(chip, 0.008) + 0.022 * lumps + 0.012 * strata - 0.02 * crack,
    roughness: 0.88 + 0.1 * lumps,
  }
}

const grass: Recipe = (u, v) => {
  const [s, t] = [u + 0.012 * noise(u, v, 22, 22, 1), v + 0.012 * noise(u, v, 22, 22, 2)]
  // Whole multiples of s and t turn the blades and still repeat.
  const blades = Math.max(
    noise(s, t, 260, 44, 3),
    noise(t, s, 260, 44, 4),
    noise(s + t, s - t, 180, 30, 5),
    noise(s - t, s + t, 180, 30, 6),
  )
  const [tufts, patches] = [clouds(u, v, 22, 22, 7, 3), clouds(u, v, 5, 5, 8)]
  return {
    shade: 0.67 + 0.3 * blades + 0.08 * tufts + 0.04 * patches,
    warmth: 0.07 * patches + 0.08 * (blades - 0.4),
    height: 0.003 * blades + 0.007 * tufts,
    roughness: 1 - 0.15 * blades,
  }
}

export const RECIPES: Record<PresetName, Recipe> = {
  stone,
  brick,
  plaster,
  concrete,
  planks,
  wood: (u, v) => timber(u, v, 1),
  tiles,
  cobbles,
  slates,
  metal,
  rock,
  grass,
}

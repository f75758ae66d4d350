import { BoxGeometry, Color, Matrix4, MeshBasicMaterial, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { chooseLamps, facesAgainst, type Lamp } from './lamps.ts'
import { qualityFor } from './quality.ts'
import { boxOf } from './shadows/casters.ts'

const lampAt = (x: number, z = 0, range = 10): Lamp => ({
  source: { type: 'point', color: '#ffffff', intensity: 20, range, angle: 0, matrix: new Matrix4() },
  owners: [],
  color: new Color(),
  position: new Vector3(x, 0, z),
  direction: new Vector3(0, 0, -1),
})

test('on a walk past a hundred lamps, none comes or goes in a jump, and the nearest shines in full', () => {
  const lamps = Array.from({ length: 100 }, (_, n) =>
    lampAt((n % 10) * 6, Math.floor(n / 10) * 6, 8 + (n % 3)),
  )
  let before: Map<Lamp, number> | undefined
  let greatestJump = 0
  const seen = new Set<Lamp>()
  for (let along = 0; along < 54; along += 0.07) {
    const chosen = chooseLamps(lamps, new Vector3(along, 0, 0.8 * along), 16)
    const shares = new Map(chosen.map(({ lamp, share }) => [lamp, share]))
    expect([chosen.length, chosen[0].share]).toEqual([16, 1])
    for (const lamp of lamps)
      greatestJump = Math.max(
        greatestJump,
        Math.abs((shares.get(lamp) ?? 0) - ((before ?? shares).get(lamp) ?? 0)),
      )
    for (const { lamp } of chosen) seen.add(lamp)
    before = shares
  }
  expect(seen.size).toBeGreaterThan(50)
  expect(greatestJump).toBeLessThan(0.1)
})

test('a lamp shines out of a bulb, but not out of a small room or a wall', () => {
  const facesOf = (geometry: BoxGeometry) => {
    const matrix = new Matrix4()
    const box = boxOf({ geometry }, matrix)
    return facesAgainst(lampAt(0), { geometry, matrix, box, material: new MeshBasicMaterial(), owner: {} })
  }
  const insideOut = new BoxGeometry().scale(-1, 1, 1)
  expect([new BoxGeometry(), insideOut, new BoxGeometry(8, 3, 0.3)].map(facesOf)).toEqual([
    'none',
    'front',
    'both',
  ])
})

test.each([
  ['ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero)), SwiftShader driver)', 'low'],
  ['llvmpipe (LLVM 15.0.7, 256 bits)', 'low'],
  ['ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11)', 'low'],
  ['ANGLE (Intel, Intel(R) UHD Graphics 620 Direct3D11)', 'medium'],
  ['ANGLE (AMD, AMD Radeon(TM) Graphics Direct3D11)', 'medium'],
  ['ANGLE (AMD, AMD Radeon RX 6600 Direct3D11)', 'high'],
  ['ANGLE (NVIDIA, NVIDIA GeForce RTX 3060 Direct3D11)', 'high'],
  ['ANGLE (Apple, ANGLE Metal Renderer: Apple M2)', 'high'],
])('%s gets %s quality', (card, quality) => expect(qualityFor(card)).toBe(quality))

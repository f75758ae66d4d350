import fc from 'fast-check'
import { zipSync } from 'fflate'
import { describe, expect, it } from 'vitest'
import { InputError } from '../level/input-error.ts'
import { bake, box, yard } from '../play/testing/levels.ts'
import { Archive } from './archive.ts'
import { decodeCollision, encodeCollision } from './collision-file.ts'
import { jsonIn, rewrite, rezip, vaultPackage } from './testing/packages.ts'
import { findDamage, tryWalkthrough } from './verify.ts'
import { writePackage } from './write-package.ts'

const zip = await vaultPackage()
const open = (bytes: Uint8Array) => new Archive(bytes, 'vault.foothold')
const damageIn = async (bytes: Uint8Array) =>
  (await findDamage(open(bytes))).map(({ kind, file }) => [kind, file])

async function replayIn(bytes: Uint8Array) {
  const archive = open(bytes)
  return tryWalkthrough(archive, await archive.readAllBaked(), await archive.readWalkthrough())
}

describe('the collision file', () => {
  it('keeps every bit, in single precision only where that is exact', async () => {
    const door = box('door', [5000.1, 1, 0], [1, 2, 0.2], { type: 'door' }, { rotation: [0, 33, 0] })
    const baked = await bake(yard([door]))
    const bytes = encodeCollision(baked)
    expect(decodeCollision(bytes)).toEqual({ collision: baked.collision, meshes: baked.meshes })
    expect([...new Uint32Array(bytes.buffer, 0, 8)]).toEqual([0x4c434846, 2, 8, 12, 4, 8, 12, 8])
  })

  it('is refused when cut short', async () => {
    const bytes = encodeCollision(await bake(yard()))
    expect(() => decodeCollision(bytes.subarray(0, -1))).toThrow('it ends too soon')
  })
})

describe('verifying', () => {
  it('passes a package as written, and after a zip tool has packed it again', async () => {
    expect(await damageIn(zip)).toEqual([])
    expect(await damageIn(rezip(zip, (files) => (files['sounds/'] = new Uint8Array())))).toEqual([])
    expect(await replayIn(zip)).toEqual({ outcome: 'won', problems: [] })
  })

  it('names each changed, missing and added file', async () => {
    const changed = rezip(zip, (files) => {
      files['level.glb'][0]++
      delete files['logic.json']
      files['toString'] = Uint8Array.of(1)
    })
    expect(await damageIn(changed)).toEqual([
      ['changed', 'level.glb'],
      ['missing', 'logic.json'],
      ['added', 'toString'],
    ])
  })

  it('misses no file that was taken out of the manifest too', async () => {
    for (const path of ['level.glb', 'walkthrough.json']) {
      const unlisted = await rewrite(zip, 'manifest.json', ({ files }) => delete files[path])
      expect(await damageIn(rezip(unlisted, (files) => delete files[path]))).toHaveLength(1)
    }
  })

  it('catches a manifest that claims other settings or another verdict', async () => {
    for (const claim of [
      { verdict: 'undecided' },
      { player: { ...jsonIn(zip, 'manifest.json').player, speed: 9 } },
    ]) {
      const changed = await rewrite(zip, 'manifest.json', (manifest) => Object.assign(manifest, claim))
      expect(await damageIn(changed)).toContainEqual(['changed', 'manifest.json'])
    }
  })

  it('catches a walkthrough that no longer wins, though every hash is right', async () => {
    const locked = await rewrite(zip, 'logic.json', ({ things }) => (things[2].role.needs = 'crowbar'))
    expect(await damageIn(locked)).toEqual([])
    expect((await replayIn(locked)).problems[0].message).toMatch(
      /no longer wins: it ends short of a goal at \(0.0, 0.0, -4.6\)/,
    )
  })

  it('takes no walkthrough that starts at the goal', async () => {
    const start = { position: [0, 0, -9], yaw: 0 }
    const cheat = await rewrite(zip, 'walkthrough.json', (replay) => (replay.start = start))
    expect((await replayIn(cheat)).problems[0].message).toMatch(/starts away from the spawn/)
  })

  it('refuses logic that goes round in a circle', async () => {
    const circular = await rewrite(zip, 'logic.json', ({ things }) => (things[1].parent = 1))
    await expect(open(circular).readBaked()).rejects.toThrow('its logic.json cannot be used')
  })
})

describe('a bad zip', () => {
  const withEntry = (name: string) => rezip(zip, (files) => (files[name] = Uint8Array.of(1)))

  it.each([
    ['empty', new Uint8Array(), 'it is not a zip'],
    ['text', new TextEncoder().encode('v 0 0 0\n'.repeat(9)), 'it is not a zip'],
    ['truncated', zip.subarray(0, zip.length - 30), 'truncated'],
    ['foreign', zipSync({ 'a.txt': Uint8Array.of(1) }), 'it has no manifest.json'],
    ["another program's", zipSync({ 'manifest.json': Uint8Array.of(123, 125) }), 'not a Foothold package'],
    ...['../up', 'project/../../up', '/root', 'C:\\up', 'a\\..\\..\\up'].map(
      (name) => [`holding ${name}`, withEntry(name), 'would land outside its folder'] as const,
    ),
  ])('is refused by name when it is %s', (_, bytes, reason) => {
    expect(() => open(bytes)).toThrow(new RegExp(`^vault.foothold: .*${reason}`))
  })

  it('is refused when its format is newer', async () => {
    const newer = await rewrite(zip, 'manifest.json', (manifest) => (manifest.version = 3))
    expect(() => open(newer)).toThrow('format version 3, and this Foothold reads up to version 2')
  })

  function withStatedSize(bytes: Uint8Array, size: number) {
    const view = new DataView(bytes.buffer)
    view.setUint32(view.getUint32(bytes.length - 6, true) + 24, size, true)
    return bytes
  }

  it('is refused unopened when it says that it swells absurdly', () => {
    const packed = zipSync({ 'a.bin': new Uint8Array(1e5).map((_, at) => Math.sin(at) * 1e9) })
    expect(() => open(withStatedSize(packed, 1e8))).toThrow('would unpack to over 64 MB')
    // More than Deflate can hold.
    expect(() => open(withStatedSize(zip.slice(), 1e9))).toThrow('damaged')
  })

  it('is not unpacked past the size that it states', () => {
    const bomb = withStatedSize(zipSync({ 'manifest.json': new Uint8Array(1e6) }), 100)
    expect(() => open(bomb)).toThrow('its manifest.json is damaged')
  })

  it('either is refused, shows damage or holds the same files, whichever byte is changed', async () => {
    const { files } = open(zip).manifest
    const flips = fc.asyncProperty(
      fc.nat(zip.length - 1),
      fc.integer({ min: 1, max: 255 }),
      async (at, bits) => {
        const bytes = zip.slice()
        bytes[at] ^= bits
        try {
          if ((await damageIn(bytes)).length > 0) return
        } catch (error) {
          return void expect(error).toBeInstanceOf(InputError)
        }
        expect(open(bytes).manifest.files).toEqual(files)
      },
    )
    await fc.assert(flips, { seed: 1, numRuns: 300 })
  })
})

it('a package of a long silence is not mistaken for a bomb', async () => {
  const silence = new Map([['sounds/hush.wav', new Uint8Array(65 * 2 ** 20)]])
  const { name, player, lighting, verdict, validated, accepted } = open(zip).manifest
  const written = await writePackage(
    { simulation: 1, name, player, lighting, verdict, validated, accepted },
    silence,
  )
  expect(open(written).has('sounds/hush.wav')).toBe(true)
})

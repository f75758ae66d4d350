import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { MeshoptDecoder } from 'meshoptimizer/decoder'
import { AnimationMixer, Box3, LoopOnce, Matrix4, Vector3 } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { expect, test } from 'vitest'
import { runRules } from '../../../core/check/rules/run-rules.ts'
import { animatedChest } from '../../import/testing/animated.ts'
import { cell, modelOf, projectOf } from '../testing/projects.ts'
import { validateModel } from '../validate-model.ts'
import { compressModel } from './compress.ts'
import { joinGlb, splitGlb } from './glb-file.ts'

const CHEST = await animatedChest()
const chest = (id, more = {}, node = undefined) => ({
  id,
  shape: { type: 'mesh', source: 'chest.glb', node },
  ...more,
})

async function exported(objects, more = {}, file = CHEST) {
  const project = projectOf(cell(objects, more))
  writeFileSync(join(project.folder, 'chest.glb'), file)
  return { ...(await modelOf(project)), ...project }
}

/** The box round each material's vertices, as three.js's own player poses them. */
async function boxesIn(glb, clip, time, within = new Matrix4()) {
  const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder)
  const { scene, animations } = await loader.parseAsync(new Uint8Array(glb).buffer, '')
  const mixer = new AnimationMixer(scene)
  mixer
    .clipAction(animations.find(({ name }) => name === clip))
    .setLoop(LoopOnce, 1)
    .play()
  mixer.update(time)
  scene.updateMatrixWorld(true)
  const boxes = {}
  scene.traverse((mesh) => {
    if (!/Body|Lid|Flag|Gem/.test(mesh.material?.name)) return
    const box = new Box3()
    for (let at = 0; at < mesh.geometry.attributes.position.count; at++)
      box.expandByPoint(
        mesh.getVertexPosition(at, new Vector3()).applyMatrix4(mesh.matrixWorld).applyMatrix4(within),
      )
    boxes[mesh.material.name] = [...box.min, ...box.max].map((value) => Math.round(value * 1e3) + 0)
  })
  return boxes
}

test('each kind of clip plays in the export as in its own file, also when compressed', async () => {
  const model = await exported([
    chest('box', { position: [1, 0, 2], rotation: [0, 90, 0], scale: [2, 2, 2], animation: {} }),
  ])
  expect((await validateModel(model.glb)).errors).toEqual([])
  const placed = new Matrix4()
    .makeRotationY(Math.PI / 2)
    .scale(new Vector3(2, 2, 2))
    .setPosition(1, 0, 2)
  for (const glb of [model.glb, (await compressModel(model)).glb])
    for (const clip of ['Open', 'Wave', 'Swell']) {
      const wanted = await boxesIn(CHEST, clip, 0.4, placed)
      expect(wanted).not.toEqual(await boxesIn(CHEST, clip, 0, placed))
      expect(await boxesIn(glb, `box_${clip}`, 0.4)).toEqual(wanted)
    }
})

test('only what is animated takes clips along, and a part takes only its own', async () => {
  const wires = [{ when: 'start', do: [{ type: 'animate', object: 'lid', clip: 'Open' }] }]
  const { glb } = await exported([chest('still'), chest('lid', {}, 'Lid')], { wires })
  expect(await validateModel(glb)).toEqual({ errors: [], warnings: [] })
  expect(splitGlb(glb).json.animations.map(({ extras }) => extras)).toEqual([{ object: 'lid', clip: 'Open' }])
})

test('clips change nothing that is walked on or checked', async () => {
  const door = { id: 'door', position: [2, 0, 0], role: { type: 'door' } }
  const wires = [{ from: 'door', when: 'on', do: [{ type: 'animate', object: 'leaf', clip: 'Wave' }] }]
  const plain = await exported([door, chest('leaf', { parent: 'door' })])
  const moving = await exported([door, chest('leaf', { parent: 'door', animation: { on: 'Open' } })], {
    wires,
  })
  expect({ ...moving.baked, logic: { ...moving.baked.logic, wires: [], animations: undefined } }).toEqual(
    plain.baked,
  )
})

test('a damaged clip is left out with a warning, and what names it is told', async () => {
  const glb = splitGlb(Buffer.from(CHEST))
  glb.json.animations[0].samplers[0].output = 999
  const { assets, document } = await exported(
    [chest('box', { animation: { loop: 'Open' } })],
    {},
    joinGlb(glb),
  )
  expect(assets.get('chest.glb').warnings).toEqual([
    'Part of the animation clip "Open" is damaged, and was left out.',
  ])
  expect(runRules(document, { assets, missing: new Set() }).map(({ message }) => message)).toContain(
    '"box" has no animation clip "Open". It has "Wave", "Swell".',
  )
})

import {
  AnimationClip,
  AnimationMixer,
  Bone,
  BoxGeometry,
  Float32BufferAttribute,
  Group,
  Matrix4,
  MeshBasicMaterial,
  NumberKeyframeTrack,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
  Vector3,
} from 'three'
import { expect, test } from 'vitest'
import { LevelScene } from './level-scene.ts'
import { Puppet, Rig } from './rig.ts'

const CLIP = new AnimationClip('bend', 1, [
  new QuaternionKeyframeTrack('tip.quaternion', [0, 1], [0, 0, 0, 1, 0, 0, Math.SQRT1_2, Math.SQRT1_2]),
  new NumberKeyframeTrack('arm.morphTargetInfluences', [0, 1], [0, 1]),
])

function arm() {
  const geometry = new BoxGeometry(0.2, 1, 0.2, 1, 3).translate(0, 0.5, 0)
  const heights = [...geometry.attributes.position.array].filter((_, at) => at % 3 === 1)
  geometry.setAttribute(
    'skinIndex',
    new Uint16BufferAttribute(
      heights.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  )
  geometry.setAttribute(
    'skinWeight',
    new Float32BufferAttribute(
      heights.flatMap((y) => [1 - y, y, 0, 0]),
      4,
    ),
  )
  Object.assign(geometry, {
    morphAttributes: { position: [geometry.attributes.position.clone()] },
    morphTargetsRelative: true,
  })
  const [foot, tip] = [new Bone(), Object.assign(new Bone(), { name: 'tip' })]
  const mesh = Object.assign(new SkinnedMesh(geometry, new MeshBasicMaterial()), { name: 'arm' })
  const root = new Group().add(mesh, foot.add(tip.translateY(0.5)))
  root.updateMatrixWorld(true)
  mesh.bind(new Skeleton([foot, tip]))
  root.translateX(3).rotateY(1)
  return { root, mesh }
}

const verticesOf = ({ pieces: [{ geometry, matrix }] }) =>
  Array.from({ length: geometry.attributes.position.count }, (_, at) =>
    new Vector3().fromBufferAttribute(geometry.attributes.position, at).applyMatrix4(matrix),
  )

test('a puppet is skinned and morphed as three.js would, whatever others of its rig do', () => {
  const rig = new Rig(arm().root, [CLIP])
  const [one, other] = [new Puppet(rig, undefined, new Matrix4()), new Puppet(rig, undefined, new Matrix4())]
  const atRest = verticesOf(one)
  one.pose([{ clip: 'bend', time: 0.6, weight: 1 }])
  other.pose([{ clip: 'bend', time: 0.2, weight: 1 }])

  const { root, mesh } = arm()
  new AnimationMixer(root).clipAction(CLIP).play().getMixer().update(0.6)
  root.updateMatrixWorld(true)
  for (const [at, vertex] of verticesOf(one).entries())
    expect(
      vertex.distanceTo(mesh.getVertexPosition(at, new Vector3()).applyMatrix4(mesh.matrixWorld)),
    ).toBeLessThan(1e-5)
  expect(verticesOf(one)).not.toEqual(atRest)
  one.pose([])
  expect(verticesOf(one)).toEqual(atRest)
})

test('its shadow is drawn again when it moves, and only then', () => {
  const scene = new LevelScene()
  const actor = {
    pieces: [],
    lamps: [],
    puppet: new Puppet(new Rig(arm().root, [CLIP]), undefined, new Matrix4()),
  }
  scene.put(actor, { matrix: new Matrix4(), shown: true, lit: true })
  const changesAt = (time) => {
    scene.casters.takeChanges()
    scene.playClips(actor, [{ clip: 'bend', time, weight: 1 }])
    return scene.casters.takeChanges().length
  }
  expect([changesAt(0.5), changesAt(0.5), changesAt(1)]).toEqual([2, 0, 2])
  scene.take(actor)
  expect(scene.surfaces.children).toEqual([])
})

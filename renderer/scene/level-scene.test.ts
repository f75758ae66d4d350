import {
  BoxGeometry,
  EdgesGeometry,
  LineBasicMaterial,
  Matrix4,
  MeshBasicMaterial,
  PointLight,
  Vector3,
  type Object3D,
} from 'three'
import { expect, test } from 'vitest'
import { LevelScene } from './level-scene.ts'

function within(scene: Object3D, test: (part: Object3D) => boolean) {
  const found: Object3D[] = []
  scene.traverse((part) => void (test(part) && found.push(part)))
  return found
}
const at = (x: number) => ({ matrix: new Matrix4().makeTranslation(x, 0, 0), shown: true, lit: true })

test('any number of see-through boxes with outlines are two draw calls', () => {
  const [scene, geometry, matrix] = [new LevelScene(), new BoxGeometry(), new Matrix4()]
  const pieces = [
    { geometry, material: new MeshBasicMaterial(), matrix, layer: 0 },
    { geometry: new EdgesGeometry(geometry), material: new LineBasicMaterial(), matrix, layer: 0 },
  ]
  for (let x = 0; x < 2000; x++) scene.put({ pieces, lamps: [] }, at(x))
  expect(within(scene, (part) => 'isInstancedMesh' in part)).toMatchObject([
    { count: 2000, isMesh: true },
    { count: 2000, isMesh: false, isLineSegments: true },
  ])
})

test('a lamp moves with its object, and goes dark when that is off or absent', () => {
  const scene = new LevelScene()
  const lamp = {
    type: 'point',
    color: '#ffffff',
    intensity: 20,
    range: 5,
    angle: 0,
    matrix: at(1).matrix,
  } as const
  const actor = { pieces: [], lamps: [lamp] }
  const shining = [{}, { lit: false }, { shown: false }].map((change) => {
    scene.put(actor, { ...at(2), ...change })
    scene.light({ daylight: 1, sky: '#ffffff' }, new Vector3())
    return (within(scene, (part) => part instanceof PointLight) as PointLight[]).map(
      ({ position, intensity }) => [position.x, intensity],
    )
  })
  expect(shining).toEqual([[[3, 20]], [[3, 0]], [[3, 0]]])
})

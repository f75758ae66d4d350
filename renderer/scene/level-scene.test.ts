import {
  BoxGeometry,
  Color,
  EdgesGeometry,
  LineBasicMaterial,
  Matrix4,
  MeshBasicMaterial,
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
  expect(within(scene.surfaces, (part) => 'isInstancedMesh' in part)).toMatchObject([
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
    return scene.lamps.map(({ position, color }) => [position.x, color.r])
  })
  expect(shining).toEqual([[[3, 20]], [], []])
})

test('shadows are stale where something has moved or gone, but not for a tint, glass or a marker', () => {
  const [scene, geometry, matrix] = [new LevelScene(), new BoxGeometry(), new Matrix4()]
  const actorOf = (material: MeshBasicMaterial, layer = 0) => ({
    pieces: [{ geometry, material, matrix, layer }],
    lamps: [],
  })
  const changes = () => scene.casters.takeChanges().map(({ min }) => min.x + 0.5)
  const door = actorOf(new MeshBasicMaterial())
  scene.put(door, at(2))
  expect(changes()).toEqual([2])
  scene.put(door, { ...at(2), tint: new Color('red') })
  scene.put(actorOf(new MeshBasicMaterial({ transparent: true, opacity: 0.3 })), at(5))
  scene.put(actorOf(new MeshBasicMaterial(), 2), at(6))
  expect(changes()).toEqual([])
  scene.put(door, at(3))
  expect(changes()).toEqual([2, 3])
  scene.put(door, { ...at(3), shown: false })
  expect([changes(), scene.casters.within(() => true)]).toEqual([[3], []])
})

import { loadPackage } from 'foothold/runtime'
import * as THREE from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'

const level = await loadPackage(await (await fetch('level.foothold')).arrayBuffer())
const game = await level.createGame()

const camera = new THREE.PerspectiveCamera(65, innerWidth / innerHeight, 0.05, 2000)
const renderer = new THREE.WebGLRenderer({ antialias: true })
renderer.setSize(innerWidth, innerHeight)
document.body.append(renderer.domElement)

// Builds the level that the player is in. A game's package has many.
async function build() {
  const { lighting } = level.manifest.levels?.[game.level] ?? level.manifest
  const { scene } = await new GLTFLoader().parseAsync((await level.loadLevel(game.level)).model, '')
  scene.add(new THREE.HemisphereLight('white', 'grey', 2 * lighting.daylight))
  renderer.setClearColor(lighting.sky)
  // Motions are in world space, so each object that can change leaves its parent and remembers its place.
  const nodes = new Map()
  scene.traverse((node) => nodes.set(node.userData.id, node))
  for (const { id } of game.objects) {
    const node = nodes.get(id)
    scene.attach(node)
    node.userData.rest = node.matrixWorld.clone()
    node.matrixAutoUpdate = false
  }
  return { number: game.level, scene, nodes }
}
let built = await build()

const keys = new Set()
const turn = { yaw: 0, pitch: 0 }
let command, message, last
onclick = () => renderer.domElement.requestPointerLock()
onkeyup = ({ code }) => keys.delete(code)
onkeydown = ({ code, repeat }) => {
  keys.add(code)
  if (code === 'KeyE' && !repeat)
    command = game.target ? { type: 'use', object: game.target.object } : { type: 'set-down' }
}
onmousemove = ({ movementX, movementY }) => {
  if (!document.pointerLockElement) return
  turn.yaw -= movementX * 0.12
  turn.pitch -= movementY * 0.12
}

renderer.setAnimationLoop((time) => {
  if (!built) return
  const events = game.update((time - (last ?? time)) / 1000, {
    forward: keys.has('KeyW') - keys.has('KeyS'),
    right: keys.has('KeyD') - keys.has('KeyA'),
    jump: keys.has('Space'),
    crouch: keys.has('KeyC'),
    sprint: keys.has('ShiftLeft'),
    yaw: game.yaw + turn.yaw,
    pitch: game.pitch + turn.pitch,
    command,
  })
  ;[last, command, turn.yaw, turn.pitch] = [time, undefined, 0, 0]
  for (const event of events) if (event.type === 'say' || event.type === 'notice') message = event.text
  document.querySelector('p').textContent = game.won
    ? 'You won'
    : (game.target?.prompt ?? message ?? game.objective)

  if (game.level !== built.number) {
    built = undefined
    return void build().then((next) => (built = next))
  }
  const [{ scene, nodes }, { carried }] = [built, game]
  for (const { id, motion, visible } of game.objects) {
    const [node, isInHand] = [nodes.get(id), id === carried?.object]
    node.matrix.fromArray(isInHand ? carried.inHand : motion).multiply(node.userData.rest)
    node.visible = visible || isInHand
  }
  camera.position.copy(game.eye)
  camera.rotation.set(THREE.MathUtils.degToRad(game.pitch), THREE.MathUtils.degToRad(game.yaw), 0, 'YXZ')
  renderer.render(scene, camera)
})

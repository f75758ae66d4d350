import { loadPackage } from 'foothold/runtime'
import * as THREE from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { createSession, TICK } from './session.js'

const level = await loadPackage(await (await fetch('level.foothold')).arrayBuffer())
const gltf = await new GLTFLoader().parseAsync(level.model, '')
const { game, step, catchUp } = await createSession(level, gltf)

const { scene } = gltf
scene.add(new THREE.HemisphereLight('white', 'grey', 2 * level.manifest.lighting.daylight))
const camera = new THREE.PerspectiveCamera(65, innerWidth / innerHeight, 0.05, 2000)
const renderer = new THREE.WebGLRenderer({ antialias: true })
renderer.setSize(innerWidth, innerHeight)
renderer.setClearColor(level.manifest.lighting.sky)
document.body.append(renderer.domElement)

// Motions are in world space, so each object that can change leaves its parent and remembers its place.
const nodes = new Map()
scene.traverse((node) => nodes.set(node.userData.id, node))
for (const { id } of game.objects) {
  const node = nodes.get(id)
  scene.attach(node)
  node.userData.rest = node.matrixWorld.clone()
  node.matrixAutoUpdate = false
}

const keys = new Set()
const turn = { yaw: 0, pitch: 0 }
let command, message, saved, last
let owed = 0
onclick = () => renderer.domElement.requestPointerLock()
onkeyup = ({ code }) => keys.delete(code)
onkeydown = ({ code, repeat }) => {
  keys.add(code)
  if (repeat) return
  if (code === 'KeyE')
    command = game.target ? { type: 'use', object: game.target.object } : { type: 'set-down' }
  if (code.startsWith('Digit') && game.dialogue)
    command = { type: 'choose', choice: game.dialogue.choices[code.at(-1) - 1]?.choice ?? -1 }
  if (code === 'KeyK') saved = game.save()
  if (code === 'KeyL' && saved) {
    game.restore(saved)
    catchUp()
  }
}
onmousemove = ({ movementX, movementY }) => {
  if (!document.pointerLockElement) return
  turn.yaw -= movementX * 0.12
  turn.pitch -= movementY * 0.12
}

function tick() {
  const [yaw, pitch] = [game.yaw + turn.yaw, game.pitch + turn.pitch]
  const { speed, sprintSpeed } = level.manifest.player
  const pace = game.crouching ? speed / 2 : (keys.has('ShiftLeft') && sprintSpeed) || speed
  const { x, z } = new THREE.Vector3(
    keys.has('KeyD') - keys.has('KeyA'),
    0,
    keys.has('KeyS') - keys.has('KeyW'),
  )
    .setLength(pace)
    .applyAxisAngle(camera.up, THREE.MathUtils.degToRad(yaw))
  const events = step({ x, z, jump: keys.has('Space'), crouch: keys.has('KeyC'), yaw, pitch, command })
  ;[command, turn.yaw, turn.pitch] = [undefined, 0, 0]
  for (const { type, text, object } of events) {
    if (type === 'say' || type === 'notice' || type === 'read') message = text
    if (type === 'ask-code') command = { type: 'enter-code', object, code: prompt('The code') ?? '' }
  }
}

function caption() {
  const { won, dialogue, target, objective } = game
  if (won) return 'You won'
  if (!dialogue) return target?.prompt ?? message ?? objective
  const choices = dialogue.choices.length > 0 ? dialogue.choices : [{ text: 'Close' }]
  return [dialogue.text, ...choices.map(({ text }, at) => `${at + 1}. ${text}`)].join('\n')
}

renderer.setAnimationLoop((time) => {
  owed += Math.min((time - (last ?? time)) / 1000, 0.25)
  last = time
  for (; owed >= TICK; owed -= TICK) tick()
  document.querySelector('p').textContent = caption()

  const { carried } = game
  for (const { id, motion, visible } of game.objects) {
    const [node, isInHand] = [nodes.get(id), id === carried?.object]
    node.matrix.fromArray(isInHand ? carried.inHand : motion).multiply(node.userData.rest)
    node.visible = visible || isInHand
  }
  camera.position.copy(game.eye)
  camera.rotation.set(THREE.MathUtils.degToRad(game.pitch), THREE.MathUtils.degToRad(game.yaw), 0, 'YXZ')
  renderer.render(scene, camera)
})

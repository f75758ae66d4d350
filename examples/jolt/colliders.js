import { Matrix4, Quaternion, Vector3 } from 'three'
import { createPhysics, Jolt, LAYER } from './physics.js'

// GLTFLoader leaves the extensions that it does not know in `userData`.
const physicsOf = (node) => node.userData.gltfExtensions?.OMI_physics_body

/** A Jolt world with a body for each collider of `level.glb`, as three.js has loaded it. */
export async function loadColliders({ scene, parser }) {
  const nodes = []
  const objects = new Map()
  scene.updateMatrixWorld()
  scene.traverse((node) => {
    if (physicsOf(node)?.collider) nodes.push(node)
    if (node.userData.id !== undefined) objects.set(node.userData.id, node)
  })
  const physics = createPhysics(nodes.length + 1)
  const bodies = physics.GetPhysicsSystem().GetBodyInterface()
  const shapes = new Map()
  const colliders = []
  for (const node of nodes) {
    const { shape } = physicsOf(node).collider
    if (!shapes.has(shape)) shapes.set(shape, await shapeOf(parser, shape))
    const moves = physicsOf(node.parent).motion.type === 'kinematic'
    const rest = node.matrixWorld.clone()
    colliders.push({
      body: addBody(bodies, shapes.get(shape), rest, moves),
      rest,
      mover: moves ? node.parent.userData.id : undefined,
      lineage: lineageOf(objects.get(node.userData.object)),
    })
  }
  physics.GetPhysicsSystem().OptimizeBroadPhase()

  /** Takes `game.objects`. Given `seconds`, doors and lifts travel there in that time, and so carry and push. */
  function arrange(states, seconds) {
    const stateOf = new Map(states.map((state) => [state.id, state]))
    for (const { body, rest, mover, lineage } of colliders) {
      // An object that cannot change by itself comes and goes with the nearest one above it that can.
      const isThere = stateOf.get(lineage.find((id) => stateOf.has(id)))?.visible ?? true
      if (mover !== undefined) {
        const pose = poseOf(matrix.fromArray(stateOf.get(mover).motion).multiply(rest))
        if (seconds && bodies.IsAdded(body)) bodies.MoveKinematic(body, ...pose, seconds)
        else bodies.SetPositionRotationAndVelocity(body, ...pose, STILL, STILL)
      }
      if (isThere && !bodies.IsAdded(body)) bodies.AddBody(body, Jolt.EActivation_DontActivate)
      if (!isThere && bodies.IsAdded(body)) bodies.RemoveBody(body)
    }
  }

  return { physics, arrange }
}

function lineageOf(object) {
  const ids = [object.userData.id]
  object.traverseAncestors(({ userData }) => ids.push(userData.id))
  return ids
}

async function shapeOf(parser, number) {
  const shape = parser.json.extensions.OMI_physics_shape.shapes[number]
  // Jolt rounds the edges of boxes and hulls unless their convex radius is 0.
  if (shape.type === 'box')
    return new Jolt.BoxShape(new Jolt.Vec3(...shape.box.size.map((side) => side / 2)), 0)
  const { attributes, index } = (await parser.getDependency('mesh', shape[shape.type].mesh)).geometry
  const settings = shape.type === 'convex' ? hullOf(attributes.position) : meshOf(attributes.position, index)
  const made = settings.Create().Get()
  made.AddRef()
  Jolt.destroy(settings)
  return made
}

function hullOf(positions) {
  const settings = new Jolt.ConvexHullShapeSettings()
  settings.mMaxConvexRadius = 0
  fill(
    settings.mPoints,
    positions.count,
    (at) => new Jolt.Vec3(...position.fromBufferAttribute(positions, at)),
  )
  return settings
}

function meshOf(positions, index) {
  const [vertices, triangles] = [new Jolt.VertexList(), new Jolt.IndexedTriangleList()]
  fill(vertices, positions.count, (at) => new Jolt.Float3(...position.fromBufferAttribute(positions, at)))
  fill(
    triangles,
    index.count / 3,
    (at) => new Jolt.IndexedTriangle(...index.array.subarray(at * 3, at * 3 + 3), 0),
  )
  const settings = new Jolt.MeshShapeSettings(vertices, triangles, new Jolt.PhysicsMaterialList())
  Jolt.destroy(vertices)
  Jolt.destroy(triangles)
  return settings
}

function fill(list, count, make) {
  list.reserve(count)
  for (let at = 0; at < count; at++) {
    const item = make(at)
    list.push_back(item)
    Jolt.destroy(item)
  }
}

function addBody(bodies, shape, place, moves) {
  const type = moves ? Jolt.EMotionType_Kinematic : Jolt.EMotionType_Static
  const settings = new Jolt.BodyCreationSettings(shape, ...poseOf(place), type, LAYER)
  // Jolt wants a mass for all that moves, and a mesh has none of its own.
  settings.mOverrideMassProperties = Jolt.EOverrideMassProperties_MassAndInertiaProvided
  settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(UNIT, 1)
  const body = bodies.CreateBody(settings).GetID()
  bodies.AddBody(body, Jolt.EActivation_DontActivate)
  Jolt.destroy(settings)
  return body
}

// Jolt's objects are not collected as garbage, so these are used again and again.
const [STILL, UNIT] = [new Jolt.Vec3(0, 0, 0), new Jolt.Vec3(1, 1, 1)]
const pose = [new Jolt.RVec3(), new Jolt.Quat()]
const [matrix, position, rotation, scale] = [new Matrix4(), new Vector3(), new Quaternion(), new Vector3()]

function poseOf(place) {
  place.decompose(position, rotation, scale)
  pose[0].Set(...position)
  pose[1].Set(...rotation.normalize())
  return pose
}

import initJolt from 'jolt-physics'
import type { WalkerSettings } from '../../core/collision/index.ts'
import { RADIANS_PER_DEGREE } from '../../core/geometry/trig.ts'
import type { TriangleMesh } from '../../core/geometry/triangle-mesh.ts'
import { vec3 } from '../../core/geometry/vec3.ts'
import type { PeerCharacter } from './character.ts'

const Jolt = await initJolt()
const LAYER = 0

/** Jolt's `CharacterVirtual` on a static mesh, moved by `ExtendedUpdate`. No rigid bodies are simulated. */
export function createJoltCharacter(mesh: TriangleMesh, settings: WalkerSettings): PeerCharacter {
  const { stepHeight, gravity, jumpHeight } = settings
  const jolt = createSystem(mesh)
  const character = new Jolt.CharacterVirtual(
    characterSettings(settings),
    new Jolt.RVec3(0, 0, 0),
    Jolt.Quat.prototype.sIdentity(),
    jolt.GetPhysicsSystem(),
  )
  const update = new Jolt.ExtendedUpdateSettings()
  update.mWalkStairsStepUp = new Jolt.Vec3(0, stepHeight, 0)
  update.mStickToFloorStepDown = new Jolt.Vec3(0, -stepHeight, 0)
  const filters = [
    new Jolt.DefaultBroadPhaseLayerFilter(jolt.GetObjectVsBroadPhaseLayerFilter(), LAYER),
    new Jolt.DefaultObjectLayerFilter(jolt.GetObjectLayerPairFilter(), LAYER),
    new Jolt.BodyFilter(),
    new Jolt.ShapeFilter(),
    jolt.GetTempAllocator(),
  ] as const
  const down = new Jolt.Vec3(0, -gravity, 0)
  const velocity = new Jolt.Vec3()
  const place = new Jolt.RVec3()
  let rise = 0

  const peer = {
    position: vec3(),
    grounded: false,
    teleport(x: number, y: number, z: number): void {
      place.Set(x, y, z)
      character.SetPosition(place)
      character.RefreshContacts(...filters)
      rise = 0
      readBack()
    },
    step(input: { x: number; z: number; jump?: boolean }, seconds: number): void {
      if (peer.grounded && rise <= 0) rise = input.jump ? Math.sqrt(2 * gravity * jumpHeight) : 0
      rise -= gravity * seconds
      velocity.Set(input.x, rise, input.z)
      character.SetLinearVelocity(velocity)
      character.ExtendedUpdate(seconds, down, update, ...filters)
      readBack()
    },
    dispose(): void {
      Jolt.destroy(character)
      Jolt.destroy(jolt)
    },
  }

  function readBack(): void {
    const feet = character.GetPosition()
    peer.position.x = feet.GetX()
    peer.position.y = feet.GetY()
    peer.position.z = feet.GetZ()
    peer.grounded = character.GetGroundState() === Jolt.EGroundState_OnGround
  }

  return peer
}

function characterSettings({ radius, height, maxSlope }: WalkerSettings): initJolt.CharacterVirtualSettings {
  const settings = new Jolt.CharacterVirtualSettings()
  settings.mShape = new Jolt.CapsuleShape(height / 2 - radius, radius)
  settings.mShapeOffset = new Jolt.Vec3(0, height / 2, 0)
  settings.mMaxSlopeAngle = maxSlope * RADIANS_PER_DEGREE
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -radius)
  settings.mBackFaceMode = Jolt.EBackFaceMode_CollideWithBackFaces
  return settings
}

function createSystem(mesh: TriangleMesh): initJolt.JoltInterface {
  const pairs = new Jolt.ObjectLayerPairFilterTable(1)
  pairs.EnableCollision(LAYER, LAYER)
  const layers = new Jolt.BroadPhaseLayerInterfaceTable(1, 1)
  layers.MapObjectToBroadPhaseLayer(LAYER, new Jolt.BroadPhaseLayer(0))
  const settings = new Jolt.JoltSettings()
  settings.mObjectLayerPairFilter = pairs
  settings.mBroadPhaseLayerInterface = layers
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1)
  const jolt = new Jolt.JoltInterface(settings)

  const body = new Jolt.BodyCreationSettings(
    createShape(mesh),
    new Jolt.RVec3(0, 0, 0),
    Jolt.Quat.prototype.sIdentity(),
    Jolt.EMotionType_Static,
    LAYER,
  )
  jolt.GetPhysicsSystem().GetBodyInterface().CreateAndAddBody(body, Jolt.EActivation_DontActivate)
  jolt.GetPhysicsSystem().OptimizeBroadPhase()
  Jolt.destroy(body)
  return jolt
}

function createShape({ positions, indices }: TriangleMesh): initJolt.Shape {
  const vertices = new Jolt.VertexList()
  for (let at = 0; at < positions.length; at += 3) {
    const vertex = new Jolt.Float3(positions[at], positions[at + 1], positions[at + 2])
    vertices.push_back(vertex)
    Jolt.destroy(vertex)
  }
  const triangles = new Jolt.IndexedTriangleList()
  for (let at = 0; at < indices.length; at += 3) {
    const triangle = new Jolt.IndexedTriangle(indices[at], indices[at + 1], indices[at + 2], 0)
    triangles.push_back(triangle)
    Jolt.destroy(triangle)
  }
  return new Jolt.MeshShapeSettings(vertices, triangles, new Jolt.PhysicsMaterialList()).Create().Get()
}

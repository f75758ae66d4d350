import { MathUtils } from 'three'
import { Jolt, LAYER } from './physics.js'

/** Jolt's `CharacterVirtual`, with the figures that the level was checked for. */
export function createCharacter(physics, player) {
  const { radius, height, crouchHeight, stepHeight, maxSlope, gravity, jumpHeight } = player
  const settings = new Jolt.CharacterVirtualSettings()
  // It keeps a padding round its shape, and the two together are the player's size.
  const padding = settings.mCharacterPadding
  const [standing, crouched] = [height, crouchHeight || height].map((tall) => {
    const shape = new Jolt.CapsuleShape(Math.max(tall / 2 - radius, 0.001), radius - padding)
    shape.AddRef()
    return { shape, offset: new Jolt.Vec3(0, tall / 2 - padding, 0) }
  })
  let posture = standing
  settings.mShape = standing.shape
  settings.mShapeOffset = standing.offset
  settings.mMaxSlopeAngle = MathUtils.degToRad(maxSlope)
  settings.mSupportingVolume = new Jolt.Plane(new Jolt.Vec3(0, 1, 0), -radius)
  // As in Godot. The exported colliders are made to hold all the same.
  settings.mBackFaceMode = Jolt.EBackFaceMode_IgnoreBackFaces
  const [place, velocity, down] = [new Jolt.RVec3(0, 0, 0), new Jolt.Vec3(), new Jolt.Vec3(0, -gravity, 0)]
  const body = new Jolt.CharacterVirtual(
    settings,
    place,
    Jolt.Quat.prototype.sIdentity(),
    physics.GetPhysicsSystem(),
  )
  const stairs = new Jolt.ExtendedUpdateSettings()
  stairs.mWalkStairsStepUp = new Jolt.Vec3(0, stepHeight, 0)
  stairs.mStickToFloorStepDown = new Jolt.Vec3(0, -stepHeight, 0)
  const filters = [
    new Jolt.DefaultBroadPhaseLayerFilter(physics.GetObjectVsBroadPhaseLayerFilter(), LAYER),
    new Jolt.DefaultObjectLayerFilter(physics.GetObjectLayerPairFilter(), LAYER),
    new Jolt.BodyFilter(),
    new Jolt.ShapeFilter(),
    physics.GetTempAllocator(),
  ]
  let rise = 0

  function isWalkingAtWall(x, z) {
    const contacts = body.GetActiveContacts()
    for (let at = 0; at < contacts.size(); at++) {
      const { mHadCollision, mContactNormal: normal } = contacts.at(at)
      const into = -(normal.GetX() * x + normal.GetZ() * z)
      if (mHadCollision && into > Math.hypot(x, z) / 2) return true
    }
    return false
  }

  return {
    body,
    /** Of the feet. */
    get position() {
      const feet = body.GetPosition()
      return { x: feet.GetX(), y: feet.GetY(), z: feet.GetZ() }
    },
    get grounded() {
      return rise <= 0 && body.GetGroundState() === Jolt.EGroundState_OnGround
    },
    get crouching() {
      return posture === crouched
    },
    /** It stays down while there is no room to stand. */
    crouch(wanted) {
      const next = wanted && crouchHeight ? crouched : standing
      if (next === posture) return
      body.SetShapeOffset(next.offset)
      if (body.SetShape(next.shape, next === crouched ? Infinity : padding, ...filters)) posture = next
      body.SetShapeOffset(posture.offset)
    },
    teleport({ x, y, z }) {
      place.Set(x, y, z)
      body.SetPosition(place)
      body.RefreshContacts(...filters)
      rise = 0
    },
    /** `x` and `z` are the wanted velocity. */
    move({ x, z, jump, climbSpeed }, seconds) {
      body.UpdateGroundVelocity()
      const ground = body.GetGroundVelocity()
      const carried = this.grounded ? [ground.GetX(), ground.GetY(), ground.GetZ()] : [0, 0, 0]
      if (this.grounded) rise = jump ? Math.sqrt(2 * gravity * jumpHeight) : 0
      if (climbSpeed) rise = isWalkingAtWall(x, z) ? climbSpeed : Math.max(rise, -climbSpeed)
      // Half of the fall before the move and half after, so that a jump is as high as it should be.
      rise -= (gravity * seconds) / 2
      const before = this.position.y
      velocity.Set(x + carried[0], rise + carried[1], z + carried[2])
      body.SetLinearVelocity(velocity)
      body.ExtendedUpdate(seconds, down, stairs, ...filters)
      const hitCeiling = rise > 0 && this.position.y <= before
      rise = hitCeiling ? 0 : rise - (gravity * seconds) / 2
    },
  }
}

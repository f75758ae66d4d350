export type { Bounds } from '../geometry/bounds.ts'
export {
  boxMeetsBox,
  boxMeetsCapsule,
  boxMeetsSphere,
  boxMeetsTriangle,
  raycastBox,
  type Box,
} from '../geometry/box.ts'
export { sweepCircle, type CircleImpact, type Vec2 } from '../geometry/circle.ts'
export type { Triangle } from '../geometry/face.ts'
export {
  closestPointOnPlane,
  planeOfTriangle,
  signedDistanceToPlane,
  timeOfImpactWithPlane,
  type Plane,
} from '../geometry/plane.ts'
export { fromPose, type Pose, type Transform } from '../geometry/transform.ts'
export {
  barycentric,
  closestPointOnSegment,
  closestPointOnTriangle,
  pointInTriangle,
  timeOfImpactWithTriangle,
} from '../geometry/triangle.ts'
export type { Vec3 } from '../geometry/vec3.ts'
export type { Contact, ContactKind } from './contacts.ts'
export type { WorldMesh } from './parts.ts'
export type { WalkerSettings } from './settings.ts'
export type { Solid, SolidMesh } from './solid.ts'
export { createWalker, WALKER_STATE_SIZE, type Walker, type WalkerInput } from './walker.ts'
export { createWorld, type Hit, type Overlap, type QueryFilter, type Touch, type World } from './world.ts'

// Every length is in metres.

/** The walker rests this far off surfaces. More shows as hovering; less leaves no room for `SLACK`. */
export const SKIN = 0.005

/**
 * A surface counts as hit only this much nearer than the walker rests, so the next triangle of a
 * flush floor or wall is never hit. Less lets uneven seams snag; more shows as hops.
 */
export const SLACK = 0.001

/** The slack of a walker that fits only without its skin. It overlaps by as much, so keep it under `OVERLAP`. */
export const SQUEEZED_SLACK = 0.0003

/** An overlap up to this still fits. Less fails feet put exactly on a floor of 32-bit coordinates. */
export const OVERLAP = 0.0005

/** A move shorter than this is not made. Less lets rounding error creep an idle walker along. */
export const STILL = 1e-6

/** A step may exceed the limit by this, so that one built to the limit is climbed even far from the origin. */
export const STEP_GRACE = 0.002

/** As `STEP_GRACE`, for slopes, in degrees. */
export const SLOPE_GRACE = 0.1

/** How far past a step's nose its tread is looked for. More misses narrow treads; less finds the riser. */
export const TREAD = 0.01

/** The radius of the rays that feel for steps. Less would slip through cracks in a floor. */
export const FEELER = 0.0005

/** The longest level move made in one piece, in radii. More skips stairs; less costs time. */
export const STRIDE = 0.75

/** Pieces in one step at most. Past this they grow longer: still swept, but careless of stairs. */
export const MOST_STRIDES = 64

/** Surfaces met in one move at most. Fewer loses speed in clutter; the rest of the move is dropped. */
export const MOST_SLIDES = 8

/** Rounds of push-out before the walker is stuck. Each moves it by less than its radius. */
export const MOST_PUSHES = 12

/**
 * Two steep faces hold the walker up if, seen from above, the cosine between their normals is under
 * this. Higher lets it climb the corner between two cliffs; lower makes it slide down tilted grooves.
 */
export const GROOVE = -0.8

/** The cosine of the sharpest rise from the ground into a groove: 15°. More climbs wedges; less snags in gullies. */
export const GROOVE_BEND = 0.966

/** The cosine of the widest angle at which walking at a ladder's wall climbs it: 60°. Wider catches those who pass by. */
export const CLIMB_ASKEW = 0.5

/** The tangent of the angle within which a climb goes straight up: 30°. Less lets a careless aim slip off the side. */
export const CLIMB_STRAIGHT = 0.577

/** How far beyond a move triangles are cached. More means longer scans; less, more searches of the tree. */
export const CACHE_MARGIN = 0.6

import { expose } from 'comlink'
import type { TriangleMesh } from '../../../../core/geometry/triangle-mesh.ts'
import { playerOf, type Level } from '../../../../core/level/schema/level.ts'
import type { Plan, Storey } from '../../../../core/plan/plan.ts'
import { Planner } from '../../../../core/plan/planner.ts'
import { storeyAt, storeyFor } from '../../../../core/plan/storeys.ts'
import type { LoadCollider } from '../../../../core/play/bake.ts'

/** The storey with its floor at a height, or the one that a height is on. With neither, the ground floor. */
export type Choice = { floor: number } | { holding: number } | undefined

export interface PlanRequest {
  level: Level
  /** Changes when any mesh file does. */
  files: string
  hidden: ReadonlySet<string>
  choice: Choice
  isDraft: boolean
}

export interface PlanAnswer {
  storeys: Storey[]
  plan: Plan
}

const planning = Planner.create()
let colliders = { files: '', known: new Map<string, Promise<TriangleMesh | undefined>>() }

async function answer(request: PlanRequest, loadCollider: LoadCollider): Promise<PlanAnswer> {
  const { level, files, hidden, choice, isDraft } = request
  if (files !== colliders.files) colliders = { files, known: new Map() }
  const { known } = colliders
  const load: LoadCollider = (shape, mode) => {
    const key = JSON.stringify([shape.source, shape.node, mode])
    const collider = known.get(key) ?? loadCollider(shape, mode)
    known.set(key, collider)
    collider.catch(() => known.delete(key))
    return collider
  }
  const planner = await planning
  await planner.read(level, load, { isDraft })
  const { storeys } = planner
  const storey =
    choice && 'floor' in choice
      ? storeyAt(choice.floor, storeys, playerOf(level).height)
      : storeyFor(storeys, choice?.holding)
  return { storeys, plan: planner.planOf(storey, hidden) }
}

export type PlanApi = typeof answer
expose(answer)

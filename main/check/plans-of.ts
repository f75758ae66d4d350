import type { LevelDocument } from '../../core/level/patch.ts'
import type { Plan } from '../../core/plan/plan.ts'
import { Planner } from '../../core/plan/planner.ts'
import { readMeshes } from '../project/bake-project.ts'

/** The plan of each storey, lowest first. */
export async function plansOf(folder: string, { level }: LevelDocument): Promise<Plan[]> {
  const [planner, { loadCollider }] = await Promise.all([Planner.create(), readMeshes(folder, level)])
  await planner.read(level, loadCollider)
  return planner.storeys.map((storey) => planner.planOf(storey))
}

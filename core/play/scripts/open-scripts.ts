import type { Logic } from '../baked.ts'
import type { Scripts } from '../signal.ts'

export function openScripts(logic: Pick<Logic, 'scripts' | 'variables'>): Scripts {
  const faults = logic.scripts.map(({ path }) => ({ file: path, message: 'Scripts cannot be run.' }))
  return { listeners: [], faults, run() {} }
}

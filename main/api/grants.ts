import { isAbsolute, resolve } from 'node:path'
import { InputError } from '../../core/level/input-error.ts'
import { isInside } from '../files/containment.ts'

export type Permission = 'read' | 'write'

/** The files and folders that the user has opened, picked or dropped. The page can name no others. */
export class Grants {
  private readonly granted = { read: new Set<string>(), write: new Set<string>() }

  add(path: string, permission: Permission): string {
    const full = resolve(path)
    this.granted.read.add(full)
    this.granted[permission].add(full)
    return full
  }

  require(path: string, permission: Permission): string {
    const roots = this.granted[permission]
    if (isAbsolute(path) && (roots.has(path) || [...roots].some((root) => isInside(root, path))))
      return resolve(path)
    throw new InputError(path, `this was not picked for ${permission === 'read' ? 'reading' : 'writing'}.`)
  }
}

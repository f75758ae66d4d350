// A thread cannot be given a loader by a flag, as a process can.
import { register } from 'tsx/esm/api'

register()
await import('./child.ts')

import { expose } from 'comlink'
import { findSafePatches } from '../../../../core/play/bake.ts'

export type PatchesApi = typeof findSafePatches

expose(findSafePatches)

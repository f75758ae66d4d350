import type { TriangleMesh } from '../../../core/geometry/triangle-mesh.ts'
import type { AssetInfo, CollisionMode, ImportOptions } from '../../../core/level/asset.ts'
import type { JobOptions } from '../../../main/jobs/job.ts'
import type { CopyInJob } from '../../../main/jobs/kinds/copy-in.ts'
import type { FindMeshesJob } from '../../../main/jobs/kinds/find-meshes.ts'
import type { ImportJob } from '../../../main/jobs/kinds/import.ts'
import type { PreviewJob } from '../../../main/jobs/kinds/preview.ts'
import { runJob } from './client.ts'
import { apiUrl, request } from './connection.ts'

type Watching = JobOptions<never>

/** Imports a project's mesh. From then on, `files-changed` reports changes to it and to its companions. */
export async function fetchAssetInfo(
  projectId: string,
  source: string,
  options: ImportOptions,
  watching?: Watching,
): Promise<AssetInfo> {
  const imported = await runJob<ImportJob>('import', { projectId, source, options }, watching)
  if ('fault' in imported) throw new Error(imported.fault)
  return imported.info
}

/** The normalised GLB of an imported or previewed mesh. */
export function visualUrl(key: string): string {
  return apiUrl('visual', { key })
}

export async function fetchCollider(
  key: string,
  { node, mode }: { node?: string; mode: CollisionMode },
): Promise<TriangleMesh> {
  const response = await request('collider', node === undefined ? { key, mode } : { key, mode, node })
  const body = await response.arrayBuffer()
  const positions = new Float64Array(body, 8, new Float64Array(body, 0, 1)[0])
  return { positions, indices: new Uint32Array(body, 8 + positions.byteLength) }
}

/**
 * An image or a sound. Once it has been loaded, `files-changed` reports it. A page keeps an image by its
 * address, so ask for a changed one by a new `version`.
 */
export function projectFileUrl(projectId: string, path: string, version = 0): string {
  return apiUrl('project-file', { project: projectId, path, version: String(version) })
}

/** Replaces picked or dropped folders and zips by the meshes in them. Other files are kept as they are. */
export function findMeshes(
  paths: string[],
  watching?: Watching,
): Promise<{ meshes: string[]; faults: string[] }> {
  return runJob<FindMeshesJob>('find-meshes', { paths }, watching)
}

/** Imports a picked or dropped mesh where it lies. */
export function previewMesh(path: string, options: ImportOptions, watching?: Watching): Promise<AssetInfo> {
  return runJob<PreviewJob>('preview', { path, options }, watching)
}

/**
 * Copies a picked or dropped mesh, image or sound into the project, over `replace` if that is given, and
 * returns its path there. The copy follows the original from then on.
 */
export async function bringIntoProject(
  projectId: string,
  path: string,
  { replace, ...watching }: Watching & { replace?: string } = {},
): Promise<string> {
  return (await runJob<CopyInJob>('copy-in', { projectId, path, replace }, watching)).path
}

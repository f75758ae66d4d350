import { Box3, Vector3, type Ray } from 'three'
import { fromPose } from '../../../../core/geometry/transform.ts'
import type { AssetInfo, ImportOptions } from '../../../../core/level/asset.ts'
import { addObjects, freshId, updateObjects } from '../../../../core/level/edits/objects.ts'
import { posedAt } from '../../../../core/level/edits/pose.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import { splitIntoParts } from '../../../../core/level/parts/split.ts'
import { importOptionsOf, type Level } from '../../../../core/level/schema/level.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import type { NewLevelJob } from '../../../../main/jobs/kinds/new-level.ts'
import { bringIntoProject, fetchAssetInfo, findMeshes } from '../../backend/assets.ts'
import { runJob } from '../../backend/client.ts'
import { fileNameOf, isKind } from '../../backend/file-kinds.ts'
import type { Editor } from '../../document/editor.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { openThrough, switchTo } from '../../workbench/files/opening.ts'
import { withProgress, type Watching } from '../../workbench/files/with-progress.tsx'
import { showPanel } from '../../workbench/layout.ts'
import { showLevelDialog } from '../../workbench/level-dialog.tsx'
import { assetName, namesakeOf, withOptionsAdded } from './asset-edits.ts'
import { listProjectMeshes, projectMeshes } from './asset-list.ts'
import { ImportDialog, isPlace, type ImportChoice } from './import-dialog.tsx'
import { pieceAlong } from './place-asset.ts'
import { replaceAsset } from './replace-asset.ts'

/** Takes picked or dropped files, folders and zips. Gives false if there is nothing in them for us. */
export async function importFiles(editor: Editor, paths: string[], ray?: Ray): Promise<boolean> {
  const { project } = editor
  const media = paths.filter((path) => isKind(path, 'image') || isKind(path, 'sound'))
  const found = await withProgress('Looking for meshes', (watching) =>
    findMeshes(
      paths.filter((path) => !media.includes(path)),
      watching,
    ),
  )
  // Beside a mesh, other files are its companions. Alone, one is tried so that the designer hears why it cannot be read.
  const known = found.meshes.filter((path) => isKind(path, 'mesh'))
  const meshes = known.length > 0 ? known : found.meshes.slice(0, 1)
  editor.notifyAll(found.faults, 'error')
  if (meshes.length === 0) {
    for (const path of media)
      editor.notify(
        `${await bringIntoProject(project.id, path)} is now in the project. Choose it in the inspector.`,
      )
    return media.length + found.faults.length > 0
  }

  const { sources } = projectMeshes.of(editor).getState()
  const namesakes = new Map<string, string>()
  for (const path of meshes) {
    const source = namesakeOf(path, sources)
    if (source !== undefined && ![...namesakes.values()].includes(source)) namesakes.set(path, source)
  }
  const choice = await showLevelDialog<ImportChoice>(editor, (close) => (
    <ImportDialog paths={meshes} namesakes={[...namesakes.values()]} close={close} />
  ))
  if (choice?.to === 'panel') await importKit(editor, project.id, meshes, choice.options)
  else if (choice?.to === 'replace') await importKit(editor, project.id, meshes, choice.options, namesakes)
  else if (choice?.to === 'level') await importInto(editor, project.id, meshes[0], choice, ray)
  else if (choice) inTurn(() => openAsLevel(meshes[0], choice))
  await listProjectMeshes(editor)
  return true
}

/** `replaced` has, for some of the paths, the mesh in the project whose place it takes. */
async function importKit(
  editor: Editor,
  projectId: string,
  paths: string[],
  options: ImportOptions,
  replaced = new Map<string, string>(),
): Promise<void> {
  const sources: string[] = []
  const faults: string[] = []
  await withProgress(
    `Importing ${paths.length > 1 ? `${paths.length} meshes` : fileNameOf(paths[0])}`,
    async ({ onProgress, signal }) => {
      for (const [at, path] of paths.entries()) {
        onProgress({ stage: fileNameOf(path), fraction: at / paths.length })
        try {
          const old = replaced.get(path)
          sources.push(
            await (old === undefined
              ? bringIntoProject(projectId, path, { signal })
              : replaceAsset(editor, old, path, { signal })),
          )
        } catch (error) {
          if (signal.aborted) return
          faults.push(messageOf(error))
        }
      }
    },
  )
  editor.edit('Import', (level) => withOptionsAdded(level, sources, options))
  editor.notifyAll(faults, 'error')
  showPanel(editor, 'assets')
}

/** Copies the mesh in, and gives a level of it alone, with a spawn. */
async function levelOf(
  projectId: string,
  path: string,
  options: ImportOptions,
  watching: Watching,
): Promise<{ level: Level; source: string }> {
  const { level, copied } = await runJob<NewLevelJob>('new-level', { projectId, path, options }, watching)
  return { level, source: copied.path }
}

function openAsLevel(path: string, { options, split }: ImportChoice): Promise<void> {
  return switchTo(() =>
    openThrough(async (projectId, _, watching) => {
      const { level, source } = await levelOf(projectId, path, options, watching)
      const info = await fetchAssetInfo(projectId, source, options, watching)
      return { level: split ? splitIntoParts(level, level.objects[0].id, info) : level, scripts: {} }
    }, path),
  )
}

async function importInto(
  editor: Editor,
  projectId: string,
  path: string,
  { options, split, startThere }: ImportChoice,
  ray?: Ray,
): Promise<void> {
  const { source, alone, info } = await withProgress(`Importing ${fileNameOf(path)}`, async (watching) => {
    const made = startThere ? await levelOf(projectId, path, options, watching) : undefined
    const copy = made?.source ?? (await bringIntoProject(projectId, path, watching))
    return {
      source: copy,
      alone: made?.level,
      info: await fetchAssetInfo(
        projectId,
        copy,
        { ...importOptionsOf(editor.level, copy), ...options },
        watching,
      ),
    }
  })
  const id = freshId(editor.level, assetName(source))
  // A whole place keeps its own coordinates, so that it lines up with whatever was modelled with it.
  const keepsItsPlace = startThere || isPlace(info)
  const object = keepsItsPlace
    ? { id, shape: { type: 'mesh' as const, source } }
    : pieceAlong(editor, ray, id, source, info)
  editor.edit(
    `Import ${fileNameOf(path)}`,
    (level) => {
      const added = addObjects(withOptionsAdded(level, [source], options), [object])
      const started = alone ? withStartOf(added, alone) : added
      return split ? splitIntoParts(started, id, info) : started
    },
    { select: [id] },
  )
  if (keepsItsPlace) frameAsset(editor, info)
}

/** Takes another level's spawn, and what it says of the player unless this one says otherwise. */
function withStartOf(level: Level, other: Level): Level {
  const [theirs, ours] = [other, level].map(({ objects }) =>
    objects.find(({ role }) => traitsOf(role).starts),
  )
  if (!theirs) return level
  const suited = other.player ? { ...level, player: { ...other.player, ...level.player } } : level
  if (!ours) return addObjects(suited, [{ ...theirs, id: freshId(level, theirs.id) }])
  return updateObjects(suited, [ours.id], (spawn) => posedAt(level, spawn, fromPose(theirs)))
}

function frameAsset(editor: Editor, { bounds }: AssetInfo): void {
  viewportOf(editor).rig.frame(new Box3(new Vector3(...bounds.min), new Vector3(...bounds.max)))
}

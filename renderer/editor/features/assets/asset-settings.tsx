import type { ReactNode } from 'react'
import type { ImportOptions } from '../../../../core/level/asset.ts'
import { importOptionsOf } from '../../../../core/level/schema/level.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { bringIntoProject } from '../../backend/assets.ts'
import { fileNameOf, filterFor } from '../../backend/file-kinds.ts'
import { useAsset, useEditor, useEditorState } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { pickFiles } from '../../workbench/files/pick.tsx'
import { Section } from '../../workbench/forms/fields.tsx'
import { showLevelDialog } from '../../workbench/level-dialog.tsx'
import { splitIntoParts, withImportOptions, withSourceReplaced } from './asset-edits.ts'
import { listProjectMeshes } from './asset-list.ts'
import { AssetPreview } from './asset-preview.tsx'
import { describeSize, ReadingFields } from './reading-fields.tsx'

function setOptions(editor: Editor, source: string, options: ImportOptions): void {
  editor.edit(`Change how ${fileNameOf(source)} is read`, (level) =>
    withImportOptions(level, [source], options),
  )
}

async function pickIntoProject(
  editor: Editor,
  title: string,
  kind: 'mesh' | 'image',
  multiple = false,
): Promise<string[]> {
  const paths = await pickFiles({ title, filters: [filterFor(kind)], multiple })
  return Promise.all(paths.map((path) => bringIntoProject(editor.project.id, path)))
}

async function locateMesh(editor: Editor, source: string): Promise<void> {
  const [found] = await pickIntoProject(editor, 'Locate the mesh', 'mesh')
  if (found === undefined) return
  editor.edit(`Locate ${fileNameOf(source)}`, (level) => withSourceReplaced(level, source, found))
  await Promise.all([editor.assets.reload(found), listProjectMeshes(editor)])
}

/** One picked file is this texture. Of several, each goes to the missing texture of its own name. */
async function locateTexture(editor: Editor, source: string, name: string, missing: string[]): Promise<void> {
  const found = await pickIntoProject(editor, 'Locate textures', 'image', true)
  const stem = (path: string): string =>
    fileNameOf(path)
      .replace(/\.[^.]*$/, '')
      .toLowerCase()
  const pairs =
    found.length === 1
      ? [[name, found[0]]]
      : missing.flatMap((each) =>
          found.filter((path) => stem(path) === stem(each)).map((path) => [each, path]),
        )
  const options = importOptionsOf(editor.level, source)
  if (pairs.length > 0)
    setOptions(editor, source, {
      ...options,
      textures: { ...options.textures, ...(Object.fromEntries(pairs) as Record<string, string>) },
    })
}

export function openAssetSettings(editor: Editor, source: string): void {
  void showLevelDialog(editor, (close) => <AssetSettings source={source} close={close} />)
}

function AssetSettings({ source, close }: { source: string; close: () => void }): ReactNode {
  const editor = useEditor()
  const { info, error } = useAsset(source) ?? {}
  useEditorState(({ document }) => document.level.assets)
  return (
    <Dialog
      title={source}
      width={780}
      onClose={close}
      buttons={
        <Button primary onClick={() => close()}>
          Done
        </Button>
      }
    >
      <div className="asset-dialog">
        <AssetPreview assetKey={info?.key} />
        <div className="asset-fields">
          <ReadingFields
            info={info}
            options={importOptionsOf(editor.level, source)}
            onChange={(options) => setOptions(editor, source, options)}
          />
          {error && <p className="form-note error">{error}</p>}
          {info?.warnings.map((warning) => (
            <p key={warning} className="form-note warning">
              {warning}
            </p>
          ))}
          {info?.missingTextures.map((name) => (
            <div key={name} className="row">
              <span className="grow clip" title={name}>
                {name}
              </span>
              <Button
                aria-label={`Locate ${name}`}
                onClick={() =>
                  void locateTexture(editor, source, name, info.missingTextures).catch(editor.reportError)
                }
              >
                Locate…
              </Button>
            </div>
          ))}
        </div>
      </div>
    </Dialog>
  )
}

/** In the inspector, for objects that are all of one file. */
export function AssetSection({ objects }: { objects: LevelObject[] }): ReactNode {
  const editor = useEditor()
  const [{ id, shape }] = objects
  const source = shape?.type === 'mesh' ? shape.source : ''
  const state = useAsset(source)
  if (
    shape?.type !== 'mesh' ||
    !state ||
    objects.some((object) => object.shape?.type !== 'mesh' || object.shape.source !== source)
  )
    return null
  const { info, error } = state
  const missing = info?.missingTextures.length ?? 0
  const canSplit = info && info.parts.length > 1 && objects.length === 1 && shape.node === undefined
  return (
    <Section
      title="File"
      aside={<Button onClick={() => openAssetSettings(editor, source)}>Import settings…</Button>}
    >
      {info && (
        <p className="form-note">
          {describeSize(info)}, {info.triangles.toLocaleString('en')} triangles
        </p>
      )}
      {missing > 0 && (
        <p className="form-note warning">
          {missing === 1 ? 'A texture is' : `${missing} textures are`} missing. Locate them in the import
          settings.
        </p>
      )}
      {error && <p className="form-note error">{error}</p>}
      {error && (
        <div className="row">
          <Button onClick={() => void locateMesh(editor, source).catch(editor.reportError)}>Locate…</Button>
          <Button onClick={() => void editor.assets.reload(source)}>Try again</Button>
        </div>
      )}
      {canSplit && (
        <Button onClick={() => editor.edit(`Split ${id}`, (level) => splitIntoParts(level, id, info))}>
          Split into its {info.parts.length} parts
        </Button>
      )}
    </Section>
  )
}

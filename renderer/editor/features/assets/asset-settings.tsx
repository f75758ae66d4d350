import type { ReactNode } from 'react'
import type { ImportOptions } from '../../../../core/level/asset.ts'
import { importOptionsOf } from '../../../../core/level/schema/level.ts'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { useAsset, useEditor, useEditorState } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { showLevelDialog } from '../../workbench/level-dialog.tsx'
import { withImportOptions } from './asset-edits.ts'
import { AssetPreview } from './asset-preview.tsx'
import { ReadingFields } from './reading-fields.tsx'
import { removeAsset } from './remove-asset.ts'
import { pickAndReplace } from './replace-asset.ts'
import { TextureRows } from './texture-rows.tsx'

export function openAssetSettings(editor: Editor, source: string): void {
  void showLevelDialog(editor, (close) => <AssetSettings source={source} close={close} />)
}

function AssetSettings({ source, close }: { source: string; close: () => void }): ReactNode {
  const editor = useEditor()
  const { info, error } = useAsset(source) ?? {}
  useEditorState(({ document }) => document.level.assets)
  const missing = info?.missingTextures ?? []
  // A missing texture has a row of its own.
  const warnings = info?.warnings.filter(
    (text) => !missing.some((name) => text.includes(`"${name}" is missing`)),
  )

  function setOptions(options: ImportOptions): void {
    editor.edit(`Change how ${fileNameOf(source)} is read`, (level) =>
      withImportOptions(level, [source], options),
    )
  }
  const closeAnd = (act: typeof removeAsset) => (): void => {
    close()
    act(editor, source).catch(editor.reportError)
  }
  const buttons = (
    <>
      <Button onClick={closeAnd(pickAndReplace)}>Replace…</Button>
      <Button onClick={closeAnd(removeAsset)}>Remove from the project</Button>
      <span className="grow" />
      <Button primary onClick={() => close()}>
        Done
      </Button>
    </>
  )
  return (
    <Dialog title={source} width={780} onClose={close} buttons={buttons}>
      <div className="asset-dialog">
        <AssetPreview assetKey={info?.key} />
        <div className="asset-fields">
          <ReadingFields info={info} options={importOptionsOf(editor.level, source)} onChange={setOptions} />
          {error && <p className="form-note error">{error}</p>}
          <TextureRows source={source} missing={missing} />
          {warnings?.map((warning) => (
            <p key={warning} className="form-note warning">
              {warning}
            </p>
          ))}
        </div>
      </div>
    </Dialog>
  )
}

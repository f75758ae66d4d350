import { useEffect, useState, type ReactNode } from 'react'
import { sizeOf } from '../../../../core/geometry/bounds.ts'
import type { AssetInfo, ImportOptions } from '../../../../core/level/asset.ts'
import { withFields } from '../../../../core/level/edits/objects.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import { importOptionsOf } from '../../../../core/level/schema/level.ts'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { previewMesh } from '../../backend/assets.ts'
import type { Progress } from '../../backend/client.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import { isDirty } from '../../document/editor.ts'
import { FieldRow } from '../../workbench/forms/fields.tsx'
import { AssetPreview } from './asset-preview.tsx'
import { ReadingFields } from './reading-fields.tsx'

export interface ImportChoice {
  options: ImportOptions
  /** `panel` only brings the files into the project, and `replace` puts them over their namesakes there. */
  to: 'level' | 'new-level' | 'panel' | 'replace'
  split: boolean
  startThere: boolean
}

/** Wider than this both ways, a mesh is a place and not a piece. */
const PLACE_SIZE = 10

export function isPlace({ bounds }: AssetInfo): boolean {
  const [width, , depth] = sizeOf(bounds)
  return Math.min(width, depth) > PLACE_SIZE
}

interface Reading {
  info?: AssetInfo
  progress?: Progress
  fault?: string
}

function usePreview(path: string, options: ImportOptions): Reading {
  const [reading, setReading] = useState<Reading>({})
  useEffect(() => {
    const abort = new AbortController()
    const tell = (next: Reading): void => void (abort.signal.aborted || setReading(next))
    tell({})
    previewMesh(path, options, { signal: abort.signal, onProgress: (progress) => tell({ progress }) }).then(
      (info) => tell({ info }),
      (error) => tell({ fault: messageOf(error) }),
    )
    return () => abort.abort()
  }, [path, options])
  return reading
}

export function ImportDialog({
  paths,
  namesakes,
  close,
}: {
  paths: string[]
  /** The meshes in the project that these may be new versions of. */
  namesakes: string[]
  close: (choice?: ImportChoice) => void
}): ReactNode {
  const [path, setPath] = useState(paths[0])
  const { level } = useEditor()
  const [options, setOptions] = useState<ImportOptions>(() => {
    const { unit, up } =
      paths.length === 1 && namesakes.length === 1 ? importOptionsOf(level, namesakes[0]) : {}
    return withFields<ImportOptions>({}, { unit, up })
  })
  const [split, setSplit] = useState(false)
  const [startThere, setStartThere] = useState<boolean>()
  const { info, progress, fault } = usePreview(path, options)
  const isKit = paths.length > 1
  const starts = startThere ?? (info !== undefined && isPlace(info))
  // Nobody wants their level inside the sample that happened to be open.
  const isUntouched = useEditorState((state) => state.project.path === undefined && !isDirty(state))
  const replaces = !isKit && isUntouched && info !== undefined && isPlace(info)
  const choose = (to: ImportChoice['to']): void => close({ options, to, split, startThere: starts })

  const buttons = (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      {namesakes.length > 0 && (
        <Button disabled={!isKit && !info} onClick={() => choose('replace')}>
          Replace
        </Button>
      )}
      {!isKit && (
        <Button primary={replaces} disabled={!info} onClick={() => choose('new-level')}>
          Open as a new level
        </Button>
      )}
      <Button
        primary={!replaces}
        disabled={!isKit && !info}
        onClick={() => choose(isKit ? 'panel' : 'level')}
      >
        Import
      </Button>
    </>
  )
  return (
    <Dialog
      title={`Import ${isKit ? `${paths.length} meshes` : fileNameOf(path)}`}
      width={780}
      onClose={() => close()}
      buttons={buttons}
    >
      <div className="asset-dialog">
        <AssetPreview assetKey={info?.key}>
          {!info && (
            <div className="asset-preview-note">
              {fault ? (
                <p role="alert">{fault}</p>
              ) : (
                <>
                  <p>{progress?.stage ?? 'Reading'}</p>
                  <progress aria-label="Progress" value={progress?.fraction} />
                </>
              )}
            </div>
          )}
        </AssetPreview>
        <div className="asset-fields">
          {isKit && (
            <FieldRow label="Preview">
              <select
                className="input"
                aria-label="Mesh to preview"
                value={path}
                onChange={(event) => setPath(event.target.value)}
              >
                {paths.map((each) => (
                  <option key={each} value={each}>
                    {fileNameOf(each)}
                  </option>
                ))}
              </select>
            </FieldRow>
          )}
          <ReadingFields info={info} options={options} onChange={setOptions} />
          {namesakes.length > 0 && (
            <p className="form-note">
              The project already has{' '}
              {namesakes.length === 1 ? namesakes[0] : `${namesakes.length} of these names`}. Replace updates
              what is in the level. Import keeps both, if they differ.
            </p>
          )}
          {isKit && (
            <p className="form-note">
              A unit or axis that you choose applies to all of them. They go to the Assets panel, to be
              dragged into the level.
            </p>
          )}
          {!isKit && info && (
            <label className="row asset-choice">
              <input
                type="checkbox"
                checked={starts}
                onChange={(event) => setStartThere(event.target.checked)}
              />{' '}
              Put the spawn on it
            </label>
          )}
          {!isKit && info && info.parts.length > 1 && (
            <label
              className="row asset-choice"
              title="Each named part becomes an object, so that a door in the file can be made a door."
            >
              <input type="checkbox" checked={split} onChange={(event) => setSplit(event.target.checked)} />{' '}
              Split into its {info.parts.length} parts
            </label>
          )}
          {info?.warnings.map((warning) => (
            <p key={warning} className="form-note warning">
              {warning}
            </p>
          ))}
        </div>
      </div>
    </Dialog>
  )
}

import { useEffect, useState, type ReactNode } from 'react'
import { sizeOf } from '../../../../core/geometry/bounds.ts'
import type { AssetInfo, ImportOptions } from '../../../../core/level/asset.ts'
import { messageOf } from '../../../../core/level/input-error.ts'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { previewMesh } from '../../backend/assets.ts'
import type { Progress } from '../../backend/client.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { useEditorState } from '../../document/editor-context.ts'
import { isDirty } from '../../document/editor.ts'
import { FieldRow } from '../../workbench/forms/fields.tsx'
import { AssetPreview } from './asset-preview.tsx'
import { ReadingFields } from './reading-fields.tsx'

export interface ImportChoice {
  options: ImportOptions
  /** `panel` only brings the files into the project. */
  to: 'level' | 'new-level' | 'panel'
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
  close,
}: {
  paths: string[]
  close: (choice?: ImportChoice) => void
}): ReactNode {
  const [path, setPath] = useState(paths[0])
  const [options, setOptions] = useState<ImportOptions>({})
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
          {isKit && (
            <p className="form-note">
              The unit and axis apply to all of them. They go to the Assets panel, to be dragged into the
              level.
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

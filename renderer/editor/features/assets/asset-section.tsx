import type { ReactNode } from 'react'
import { splitIntoParts } from '../../../../core/level/parts/split.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { Button } from '../../../ui/button.tsx'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { useAsset, useEditor } from '../../document/editor-context.ts'
import { Section } from '../../workbench/forms/fields.tsx'
import { openAssetSettings } from './asset-settings.tsx'
import { describeSize } from './reading-fields.tsx'
import { pickAndReplace } from './replace-asset.ts'
import { TextureRows } from './texture-rows.tsx'

const MOST_TEXTURES = 4

const sourceOf = ({ shape, split }: LevelObject): string | undefined =>
  shape?.type === 'mesh' ? shape.source : split?.source

/** In the inspector, for objects that are all of one file. */
export function AssetSection({ objects }: { objects: LevelObject[] }): ReactNode {
  const editor = useEditor()
  const [{ id, shape, split }] = objects
  const source = sourceOf(objects[0]) ?? ''
  const state = useAsset(source)
  if (!state || objects.some((object) => sourceOf(object) !== source)) return null
  const { info, error } = state
  const mesh = objects.length === 1 && shape?.type === 'mesh' ? shape : undefined
  const isLost = info && mesh?.node !== undefined && !info.parts.some(({ name }) => name === mesh.node)
  const canSplit = info && info.parts.length > 1 && mesh && mesh.node === undefined
  const replace = (): void => void pickAndReplace(editor, source).catch(editor.reportError)
  return (
    <Section
      title="File"
      aside={<Button onClick={() => openAssetSettings(editor, source)}>Import settings…</Button>}
    >
      {split && !shape && <p className="form-note">The parts in this group follow {fileNameOf(source)}.</p>}
      {info && (
        <p className="form-note">
          {describeSize(info)}, {info.triangles.toLocaleString('en')} triangles
        </p>
      )}
      {isLost && (
        <p className="form-note error">
          The file no longer has the part “{mesh.node}”. Name another part, or delete this object.
        </p>
      )}
      <TextureRows source={source} missing={info?.missingTextures ?? []} most={MOST_TEXTURES} />
      {error && <p className="form-note error">{error}</p>}
      <div className="row asset-buttons">
        <Button title="Use another file wherever this one is used." onClick={replace}>
          {error ? 'Locate…' : 'Replace…'}
        </Button>
        {error && <Button onClick={() => void editor.assets.reload(source)}>Try again</Button>}
        {canSplit && (
          <Button onClick={() => editor.edit(`Split ${id}`, (level) => splitIntoParts(level, id, info))}>
            Split into its {info.parts.length} parts
          </Button>
        )}
      </div>
    </Section>
  )
}

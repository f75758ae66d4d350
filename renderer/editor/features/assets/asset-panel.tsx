import { FilePlus, FolderPlus, Package, Settings2, TriangleAlert } from 'lucide-react'
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react'
import { Button, IconButton } from '../../../ui/button.tsx'
import { useAsset, useEditor, useEditorState } from '../../document/editor-context.ts'
import { assetName } from './asset-edits.ts'
import { projectMeshes } from './asset-list.ts'
import { AssetMenu } from './asset-menu.tsx'
import { openAssetSettings } from './asset-settings.tsx'
import './assets.css'
import { pickAndImport } from './pick-and-import.ts'
import { dragAsset, placeAsset } from './place-asset.ts'
import { describeSize } from './reading-fields.tsx'
import { removeAsset } from './remove-asset.ts'
import { thumbnailOf } from './thumbnails.ts'

export function AssetPanel(): ReactNode {
  const editor = useEditor()
  const sources = projectMeshes.useState((state) => state.sources)
  const importing = (folders: boolean) => (): void =>
    void pickAndImport(editor, folders).catch(editor.reportError)
  const walking = useEditorState((state) => state.mode === 'walking')
  const [search, setSearch] = useState('')
  const [chosen, setChosen] = useState<string>()
  const words = search.toLowerCase().split(/\s+/)
  const shown = sources.filter((source) => words.every((word) => source.toLowerCase().includes(word)))
  const current = shown.find((source) => source === chosen) ?? shown[0]

  if (sources.length === 0) {
    return (
      <div className="empty" inert={walking}>
        <p>Drop meshes on the window, or a whole kit as a folder or zip.</p>
        <Button icon={FilePlus} onClick={importing(false)}>
          Import…
        </Button>
      </div>
    )
  }
  return (
    <>
      <div className="panel-bar" inert={walking}>
        <input
          className="input"
          type="search"
          aria-label="Search assets"
          placeholder="Search"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <IconButton
          icon={Settings2}
          label="Import settings"
          description="Of the chosen asset. It can also be replaced or removed there."
          disabled={!current}
          onClick={() => openAssetSettings(editor, current)}
        />
        <IconButton icon={FilePlus} label="Import meshes" onClick={importing(false)} />
        <IconButton icon={FolderPlus} label="Import a folder" onClick={importing(true)} />
      </div>
      <div className="panel-body" inert={walking}>
        {shown.length === 0 ? (
          <p className="empty">Nothing matches.</p>
        ) : (
          <div className="asset-tiles" role="listbox" aria-label="Meshes" onKeyDown={moveFocus}>
            {shown.map((source) => (
              <Tile
                key={source}
                source={source}
                current={source === current}
                onChoose={() => setChosen(source)}
              />
            ))}
          </div>
        )}
      </div>
    </>
  )
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const tiles = [...event.currentTarget.children] as HTMLElement[]
  const columns = tiles.filter((tile) => tile.offsetTop === tiles[0].offsetTop).length
  const steps: Partial<Record<string, number>> = {
    ArrowLeft: -1,
    ArrowRight: 1,
    ArrowUp: -columns,
    ArrowDown: columns,
  }
  const step = steps[event.key]
  if (step === undefined) return
  event.preventDefault()
  tiles[tiles.indexOf(event.target as HTMLElement) + step]?.focus()
}

function Tile({
  source,
  current,
  onChoose,
}: {
  source: string
  current: boolean
  onChoose: () => void
}): ReactNode {
  const editor = useEditor()
  const element = useRef<HTMLDivElement>(null)
  const { info, error } = useAsset(source) ?? {}
  const [isInSight, setInSight] = useState(false)
  const [picture, setPicture] = useState<string>()

  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setInSight(true),
    )
    if (element.current) observer.observe(element.current)
    return () => observer.disconnect()
  }, [])
  useEffect(() => {
    if (isInSight) void editor.assets.info(source)
    if (isInSight && info) thumbnailOf(info.key).then(setPicture, () => setPicture(undefined))
  }, [editor, isInSight, source, info])

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && info) placeAsset(editor, source, info)
    if (event.key !== 'Delete' && event.key !== 'Backspace') return
    // Or the level's selection would be deleted too.
    event.preventDefault()
    removeAsset(editor, source).catch(editor.reportError)
  }

  return (
    <AssetMenu source={source}>
      <div
        ref={element}
        className="asset-tile"
        role="option"
        aria-selected={current}
        aria-busy={!info && !error}
        tabIndex={current ? 0 : -1}
        title={
          error ?? `${source}\n${info ? describeSize(info) : ''}\nDrag it into the level, or press Enter.`
        }
        onFocus={onChoose}
        onPointerDown={(event) => event.button === 0 && info && dragAsset(editor, source, info)}
        onDoubleClick={() => info && placeAsset(editor, source, info)}
        onKeyDown={onKeyDown}
      >
        <span className="asset-picture">
          {error ? (
            <TriangleAlert className="error" />
          ) : picture ? (
            <img src={picture} alt="" draggable={false} />
          ) : (
            <Package />
          )}
        </span>
        <span className="asset-name">{assetName(source)}</span>
      </div>
    </AssetMenu>
  )
}

import { FilePlus, FolderPlus, Package, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { IconButton } from '../../../ui/button.tsx'
import { useEditor } from '../../document/editor-context.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import { pointerOf } from '../../viewport/pointer.ts'
import type { Feature } from '../../workbench/feature.ts'
import { listProjectMeshes } from './asset-list.ts'
import { AssetPanel } from './asset-panel.tsx'
import { AssetSection } from './asset-section.tsx'
import { followFiles } from './follow-files.ts'
import { importFiles } from './importing.tsx'
import { pickAndImport } from './pick-and-import.ts'

function ImportProgress(): ReactNode {
  const loading = [...useStore(useEditor().assets.store).assets.values()].flatMap(
    (asset) => asset.loading ?? [],
  )
  if (loading.length === 0) return null
  return (
    <span className="row" data-importing={loading.length}>
      <span className="clip" style={{ maxWidth: 220 }}>
        {loading[0].stage}
      </span>
      <progress aria-label="Import progress" value={loading[0].fraction} style={{ width: 70 }} />
      <IconButton
        icon={X}
        label="Cancel the import"
        onClick={() => loading.forEach(({ cancel }) => cancel())}
      />
    </span>
  )
}

export const feature: Feature = {
  panels: [
    { id: 'assets', title: 'Assets', icon: Package, area: 'left-below', order: 0, Content: AssetPanel },
  ],
  shapeSections: [AssetSection],
  statusItems: [ImportProgress],
  actions: [
    {
      id: 'file.import',
      label: 'Import meshes…',
      icon: FilePlus,
      keys: ['Mod+I'],
      menu: 'File',
      order: 200,
      run: (editor) => pickAndImport(editor, false),
    },
    {
      id: 'file.import-folder',
      label: 'Import a folder…',
      icon: FolderPlus,
      menu: 'File',
      order: 201,
      run: (editor) => pickAndImport(editor, true),
    },
  ],
  opened(editor) {
    followFiles(editor)
    const relist = (): void => void listProjectMeshes(editor).catch(editor.reportError)
    editor.subscribe(({ project }, before) => project !== before.project && relist())
    editor.onDiskChange('files-changed', relist)
    relist()
    // Files may have been put in the folder from outside. A back end that has died has a banner of its own.
    window.addEventListener('focus', () => void listProjectMeshes(editor).catch(() => undefined), {
      signal: editor.closed,
    })
  },
  drops: [
    {
      // Last, since it tries any file, to say why that is no mesh.
      order: 100,
      take(editor, drop) {
        const viewport = viewportOf(editor)
        const at = { ...drop, shiftKey: false, ctrlKey: false, metaKey: false }
        return importFiles(
          editor,
          drop.paths,
          drop.target === viewport.canvas ? pointerOf(viewport, at).ray : undefined,
        )
      },
    },
  ],
}

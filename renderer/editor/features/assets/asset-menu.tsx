import { ContextMenu } from 'radix-ui'
import { useRef, type ReactNode } from 'react'
import { useEditor } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { usersOf } from './asset-edits.ts'
import { openAssetSettings } from './asset-settings.tsx'
import { removeAsset } from './remove-asset.ts'
import { pickAndReplace } from './replace-asset.ts'

type Act = (editor: Editor, source: string) => void | Promise<void>

const CHOICES: { label: string; key?: string; act: Act }[] = [
  { label: 'Select what uses it', act: (editor, source) => editor.select(usersOf(editor.level, source)) },
  { label: 'Import settings…', act: openAssetSettings },
  { label: 'Replace…', act: pickAndReplace },
  { label: 'Remove from the project', key: 'Delete', act: removeAsset },
]

/** What a right click on an asset's tile offers. */
export function AssetMenu({ source, children }: { source: string; children: ReactNode }): ReactNode {
  const editor = useEditor()
  const chosen = useRef<Act>(undefined)
  // A choice runs once the menu has given the focus back, so that a dialog can take it.
  function runChosen(): void {
    const act = chosen.current
    chosen.current = undefined
    Promise.resolve()
      .then(() => act?.(editor, source))
      .catch(editor.reportError)
  }
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild>{children}</ContextMenu.Trigger>
      <ContextMenu.Portal>
        <ContextMenu.Content className="menu" collisionPadding={8} onCloseAutoFocus={runChosen}>
          {CHOICES.map(({ label, key, act }) => (
            <ContextMenu.Item key={label} className="menu-item" onSelect={() => (chosen.current = act)}>
              <span className="grow">{label}</span>
              <span className="menu-key">{key}</span>
            </ContextMenu.Item>
          ))}
        </ContextMenu.Content>
      </ContextMenu.Portal>
    </ContextMenu.Root>
  )
}

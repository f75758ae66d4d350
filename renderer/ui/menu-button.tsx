import type { LucideIcon } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import { useRef, type ReactNode } from 'react'

export interface Choice {
  label: string
  aside?: string
  run: () => void
}

interface Props {
  icon: LucideIcon
  label: string
  /** Called only while the menu is open. */
  choices: () => Choice[]
  /** Said when there are none. */
  none?: string
}

/** A button that drops down a list of things to do. */
export function MenuButton({ icon: Icon, label, ...list }: Props): ReactNode {
  const chosen = useRef<Choice>(undefined)
  // A choice runs once the menu has given the focus back, so that it can take it.
  function runChosen(): void {
    if (chosen.current) queueMicrotask(chosen.current.run)
    chosen.current = undefined
  }
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button">
        <Icon />
        {label}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          onCloseAutoFocus={runChosen}
          align="end"
          sideOffset={4}
          collisionPadding={8}
          style={{ maxWidth: 420 }}
        >
          <Items {...list} onChoose={(choice) => (chosen.current = choice)} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

function Items({
  choices,
  none = '',
  onChoose,
}: Pick<Props, 'choices' | 'none'> & { onChoose: (choice: Choice) => void }): ReactNode {
  const all = choices()
  if (all.length === 0) {
    return (
      <DropdownMenu.Item className="menu-item" disabled>
        {none}
      </DropdownMenu.Item>
    )
  }
  return all.map((choice) => (
    <DropdownMenu.Item key={choice.label} className="menu-item" onSelect={() => onChoose(choice)}>
      <span className="clip">{choice.label}</span>
      <span className="menu-key">{choice.aside}</span>
    </DropdownMenu.Item>
  ))
}

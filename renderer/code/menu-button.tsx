import type { LucideIcon } from 'lucide-react'
import { DropdownMenu } from 'radix-ui'
import type { ReactNode } from 'react'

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
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger className="button">
        <Icon />
        {label}
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className="menu"
          align="end"
          sideOffset={4}
          collisionPadding={8}
          style={{ maxWidth: 420 }}
        >
          <Items {...list} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  )
}

function Items({ choices, none = '' }: Pick<Props, 'choices' | 'none'>): ReactNode {
  const all = choices()
  if (all.length === 0) {
    return (
      <DropdownMenu.Item className="menu-item" disabled>
        {none}
      </DropdownMenu.Item>
    )
  }
  // Each runs once the menu has given the focus back, so that it can take it.
  return all.map(({ label, aside, run }) => (
    <DropdownMenu.Item key={label} className="menu-item" onSelect={() => void setTimeout(run, 20)}>
      <span className="clip">{label}</span>
      <span className="menu-key">{aside}</span>
    </DropdownMenu.Item>
  ))
}

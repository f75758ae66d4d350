import type { LucideIcon } from 'lucide-react'
import { Tooltip } from 'radix-ui'
import type { ComponentProps, ReactNode } from 'react'

interface ButtonProps extends ComponentProps<'button'> {
  icon?: LucideIcon
  primary?: boolean
}

export function Button({ icon: Icon, primary, children, ...button }: ButtonProps): ReactNode {
  return (
    <button type="button" className={primary ? 'button primary' : 'button'} {...button}>
      {Icon && <Icon />}
      {children}
    </button>
  )
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon
  label: string
  description?: string
  shortcut?: string
  /** Shows the label beside the icon, and not only in the tooltip. */
  labelled?: boolean
  pressed?: boolean
}

export function IconButton({
  icon: Icon,
  label,
  description,
  shortcut,
  labelled,
  pressed,
  ...button
}: IconButtonProps): ReactNode {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger
        className={labelled ? 'icon-button labelled' : 'icon-button'}
        aria-label={label}
        aria-pressed={pressed}
        // A click leaves the focus where it was, so that Space and the arrows still go to the level.
        onMouseDown={(event) => event.preventDefault()}
        {...button}
      >
        <Icon />
        {labelled && label}
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip" sideOffset={4} collisionPadding={8}>
          {label} {shortcut && <kbd>{shortcut}</kbd>}
          {description && <p className="quiet">{description}</p>}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  )
}

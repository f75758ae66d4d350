import { Menubar } from 'radix-ui'
import type { ReactNode } from 'react'
import { ActionItems, useMenuFocus } from './actions/action-controls.tsx'
import { sectionsOf } from './actions/action-list.ts'
import { MENUS } from './actions/action.ts'

/** For a host that has no menus of its own. */
export function MenuBar(): ReactNode {
  const focus = useMenuFocus()
  return (
    <Menubar.Root className="menu-bar" aria-label="Menus">
      {MENUS.map((menu) => (
        <Menubar.Menu key={menu}>
          <Menubar.Trigger className="icon-button labelled">{menu}</Menubar.Trigger>
          <Menubar.Portal>
            <Menubar.Content className="menu" sideOffset={2} collisionPadding={8} {...focus}>
              <ActionItems sections={sectionsOf((action) => action.menu === menu)} />
            </Menubar.Content>
          </Menubar.Portal>
        </Menubar.Menu>
      ))}
    </Menubar.Root>
  )
}

import { Keyboard, Search, Settings } from 'lucide-react'
import type { Feature } from '../../workbench/feature.ts'
import { showDialog } from '../../../ui/ask.tsx'
import { KeysDialog } from './keys-dialog.tsx'
import { openPalette } from './palette.tsx'
import { SettingsDialog } from './settings-dialog.tsx'

const always = { during: 'always', whileTyping: true } as const

export const feature: Feature = {
  actions: [
    {
      ...always,
      id: 'help.palette',
      label: 'Command palette',
      icon: Search,
      keys: ['Mod+K', 'Mod+P', 'Mod+Shift+P'],
      menu: 'Help',
      order: 0,
      run: openPalette,
    },
    {
      ...always,
      id: 'help.keys',
      label: 'Keys',
      icon: Keyboard,
      keys: ['F1'],
      menu: 'Help',
      order: 1,
      run: () => showDialog((close) => <KeysDialog close={close} />),
    },
    {
      ...always,
      id: 'edit.settings',
      label: 'Settings',
      icon: Settings,
      keys: ['Mod+,'],
      menu: 'Edit',
      order: 900,
      run: () => showDialog((close) => <SettingsDialog close={close} />),
    },
  ],
}

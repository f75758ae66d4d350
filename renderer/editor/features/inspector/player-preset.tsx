import type { ReactNode } from 'react'
import {
  PLAYER_PRESETS,
  PRESET_NAMES,
  presetOf,
  withPreset,
  type PlayerPreset,
} from '../../../../core/level/player-presets.ts'
import { playerOf } from '../../../../core/level/schema/level.ts'
import { useEditor, useLevel } from '../../document/editor-context.ts'

export function PlayerPresetChoice(): ReactNode {
  const editor = useEditor()
  const current = presetOf(playerOf(useLevel()))
  const choose = (preset: PlayerPreset): boolean =>
    editor.edit(`Move as in ${PLAYER_PRESETS[preset].title}`, (level) => withPreset(level, preset))
  return (
    <select
      className="input"
      aria-label="Player preset"
      title="Fills in the figures of an engine's default character."
      value={current ?? ''}
      onChange={(event) => choose(event.target.value as PlayerPreset)}
    >
      {!current && <option value="">Custom</option>}
      {PRESET_NAMES.map((name) => (
        <option key={name} value={name}>
          {PLAYER_PRESETS[name].title}
        </option>
      ))}
    </select>
  )
}

import { machineQuality, QUALITY_NAMES, type QualityName } from '../../scene/quality.ts'
import type { Store } from './store.ts'

const KEY = 'settings'
const percent = (value: number): string => `${Math.round(value * 100)}%`

/** Each is one of a list of values, so that a pad can step through it. */
export const SETTINGS = {
  lookSpeed: { label: 'Look speed', usual: 1, values: [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 3], show: percent },
  invertLook: { label: 'Invert look', usual: 0, values: [0, 1], show: (on: number) => (on ? 'On' : 'Off') },
  fieldOfView: {
    label: 'Field of view',
    usual: 65,
    values: [50, 55, 60, 65, 70, 80, 90],
    show: (angle: number) => `${angle}°`,
  },
  volume: { label: 'Volume', usual: 1, values: [0, 0.1, 0.25, 0.5, 0.75, 1], show: percent },
  graphics: {
    label: 'Graphics',
    usual: 0,
    values: [0, 1, 2, 3],
    show: (step: number) => [`Auto (${machineQuality()})`, 'Low', 'Medium', 'High'][step],
  },
  resolution: { label: 'Resolution', usual: 1, values: [0.35, 0.5, 0.75, 1], show: percent },
}

export type SettingName = keyof typeof SETTINGS
export type Settings = Record<SettingName, number>

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[]

/** Nothing, if it is left to the machine. */
export function qualityOf({ graphics }: Settings): QualityName | undefined {
  return graphics > 0 ? QUALITY_NAMES[graphics - 1] : undefined
}

/** Whatever is missing or wrong in the store is as usual. */
export function readSettings(store: Store): Settings {
  let stored: Partial<Settings> | null
  try {
    stored = JSON.parse(store.get(KEY) ?? '{}') as typeof stored
  } catch {
    stored = {}
  }
  const valueOf = (name: SettingName): number =>
    SETTINGS[name].values.find((value) => value === stored?.[name]) ?? SETTINGS[name].usual
  return Object.fromEntries(SETTING_NAMES.map((name) => [name, valueOf(name)])) as Settings
}

export function writeSettings(store: Store, settings: Settings): void {
  store.set(KEY, JSON.stringify({ version: 1, ...settings }))
}

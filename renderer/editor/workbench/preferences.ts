import { defineSetting } from '../backend/settings.ts'

export const theme = defineSetting<'dark' | 'light'>('theme', 'dark')

/** Times the usual speed, for flying and for walking. */
export const mouseSpeed = defineSetting('mouseSpeed', 1)
export const invertLook = defineSetting('invertLook', false)
/** Vertical, in degrees. */
export const fieldOfView = defineSetting('fieldOfView', 65)
/** `auto`, or the name of a quality. */
export const graphicsQuality = defineSetting('graphicsQuality', 'auto')

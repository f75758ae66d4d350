import { z } from 'zod'
import { isRecord } from '../../../core/level/schema/tree.ts'
import { userStore } from '../../project/user-store.ts'
import { route } from '../route.ts'

const settings = userStore('settings', z.custom<Record<string, unknown>>(isRecord), {})

/** The page's own settings, which mean nothing to the back end. */
export const settingsRoutes = {
  'settings.read': route(z.void(), () => settings.read()),
  'settings.write': route(z.object({ key: z.string(), value: z.unknown().optional() }), ({ key, value }) =>
    settings.update((all) => ({ ...all, [key]: value })),
  ),
}

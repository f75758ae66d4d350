import type { Route } from './route.ts'
import { gameRoutes } from './routes/games.ts'
import { jobRoutes } from './routes/jobs.ts'
import { levelRoutes } from './routes/levels.ts'
import { pickerRoutes } from './routes/picker.ts'
import { playtestRoutes } from './routes/playtests.ts'
import { projectRoutes } from './routes/project.ts'
import { saveRoutes } from './routes/saving.ts'
import { settingsRoutes } from './routes/settings.ts'

export const ROUTES = {
  ...settingsRoutes,
  ...jobRoutes,
  ...levelRoutes,
  ...gameRoutes,
  ...saveRoutes,
  ...projectRoutes,
  ...pickerRoutes,
  ...playtestRoutes,
}

export type RouteName = keyof typeof ROUTES

export type RouteTypes = {
  [Name in RouteName]: (typeof ROUTES)[Name] extends Route<infer Input, infer Output>
    ? { input: Input; output: Output }
    : never
}

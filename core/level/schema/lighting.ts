import { z } from 'zod'
import { DEFAULT_LIGHTING as USUAL } from '../lighting.ts'
import { colour, projectPath } from './values.ts'

const upTo = (most: number): z.ZodNumber => z.number().min(0).max(most)
const turn = z.number().min(-360).max(360).meta({ unit: '°' })

export const lightingSchema = z.object({
  daylight: upTo(2).default(USUAL.daylight).describe('Sun and sky light. Turn it down for lamps to show.'),
  sky: colour.default(USUAL.sky).describe('The colour overhead. A dark sky has stars.'),
  horizon: colour.optional().describe('The colour of the horizon and of fog. By default it follows the sky.'),
  clouds: upTo(1).default(USUAL.clouds).describe('How much of the sky they cover.'),
  skyImage: projectPath('image')
    .optional()
    .describe('A panorama, twice as wide as it is high, in place of the drawn sky.'),
  skyTurn: turn.default(USUAL.skyTurn).describe('Turns the sky image clockwise.'),
  sunBearing: turn
    .default(USUAL.sunBearing)
    .describe('Where the sun stands: 0 is towards -Z, and 90 towards +X.'),
  sunHeight: upTo(90).default(USUAL.sunHeight).meta({ unit: '°', description: 'Above the horizon.' }),
  sunColor: colour.default(USUAL.sunColor).meta({ title: 'Sun colour' }),
  sunStrength: upTo(10).default(USUAL.sunStrength).describe('0 means no sun.'),
  ambientColor: colour.default(USUAL.ambientColor).meta({ title: 'Ambient colour' }),
  ambient: upTo(4).default(USUAL.ambient).describe('The light that reaches everywhere, also under a roof.'),
  shadows: z
    .boolean()
    .default(USUAL.shadows)
    .describe('Without them, the sun and lamps shine through walls.'),
  fog: upTo(100_000)
    .default(USUAL.fog)
    .meta({ unit: 'm', description: 'At this distance a thing is half hidden. 0 means no fog.' }),
  exposure: z
    .number()
    .min(-5)
    .max(5)
    .default(USUAL.exposure)
    .describe('Each step of 1 doubles the brightness.'),
  bloom: upTo(2).default(USUAL.bloom).describe('The halo round what glows.'),
  occlusion: upTo(1).default(USUAL.occlusion).describe('How much corners are darkened.'),
})

import { join } from 'node:path'
import { formatLevel } from '../../../core/level/file/format-level.ts'
import { formatGame } from '../../../core/level/game/game-file.ts'
import { newGame, type GameFile } from '../../../core/level/game/schema.ts'
import type { Level } from '../../../core/level/schema/level.ts'
import { box } from '../../../core/play/testing/levels.ts'
import { scratchFolder } from '../../files/testing/folders.ts'
import { cell, WEDGE_FILES } from './projects.ts'

const rock = (x: number): Level['objects'][number] => ({
  id: 'rock',
  position: [x, -0.25, 2],
  shape: { type: 'mesh', source: 'wedge.obj' },
})
const HUM = { id: 'hum', sound: { source: 'bell.ogg' } }

/** A cell that is narrow, so that many can be checked in a moment. */
export function passage(objects: Level['objects'], more?: Partial<Level>): Level {
  const level = cell(objects, more)
  return {
    ...level,
    objects: level.objects.with(0, {
      id: 'room',
      position: [0, 1.25, -1.5],
      shape: { type: 'room', size: [1.6, 3, 4.6] },
    }),
  }
}

/** A wall with a door that needs the item, between the spawn and the goal. */
export function gate(needs: string): Level['objects'] {
  return [box('gate', [0, 1.25, -2], [2, 3, 0.2], { type: 'door', needs })]
}

/** The key of the first level opens its own way out and the last level's. That level is in a folder, with copies. */
export const SAGA: Record<string, Level> = {
  'porch.level.json': passage(
    [box('key', [0, 1, -1], [0.2, 0.2, 0.2], { type: 'item', item: 'key' }), ...gate('key'), rock(1), HUM],
    { name: 'Porch', scripts: ['count.ts'] },
  ),
  'hall.level.json': passage([], { name: 'Hall' }),
  'deep/vault.level.json': passage([...gate('key'), rock(-3), HUM], { name: 'Vault' }),
}

/** Writes a game into a new folder, and gives its file. */
export function gameFileOf(levels = SAGA, more: Partial<GameFile> = {}): string {
  const assets = Object.entries({ ...WEDGE_FILES, 'bell.ogg': 'ding' })
  const game = {
    ...newGame('Saga', 'saga', Object.keys(levels)),
    items: [{ id: 'key', name: 'Brass key' }],
    variables: [{ id: 'taken', value: 0 }],
    ...more,
  }
  const folder = scratchFolder({
    'saga.game.json': formatGame(game),
    'count.ts': "on.pickUp('key', () => { variables.taken += 1 })\n",
    ...Object.fromEntries(Object.entries(levels).map(([path, level]) => [path, formatLevel(level)])),
    ...Object.fromEntries(assets.flatMap((asset) => [asset, [`deep/${asset[0]}`, asset[1]]])),
  })
  return join(folder, 'saga.game.json')
}

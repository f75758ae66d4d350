import { Flame, MapPin, Spline, Users } from 'lucide-react'
import { toggling } from '../../workbench/actions/action.ts'
import type { Feature } from '../../workbench/feature.ts'
import { pickPlaytests, removePlaytests, takeDropped } from './adding.ts'
import { drawPlaytests, PlaytestsLegend } from './layer.tsx'
import { PlaytestPins } from './pins.tsx'
import { PlaytestCount, PlaytestsPanel } from './playtests-panel.tsx'
import './playtests.css'
import { followPlaytests, playtests, showHeat, showMarks, showTrails } from './playtests.ts'
import { WatchBar } from './watch-bar.tsx'
import { showWatched } from './watching.ts'

export const feature: Feature = {
  panels: [
    {
      id: 'playtests',
      title: 'Playtests',
      icon: Users,
      area: 'bottom',
      order: 9,
      startsClosed: true,
      Content: PlaytestsPanel,
      Badge: PlaytestCount,
    },
  ],
  layers: [drawPlaytests, showWatched],
  overlays: [PlaytestPins, WatchBar],
  legends: [PlaytestsLegend],
  drops: [{ order: 50, take: (editor, { paths }) => takeDropped(editor, paths) }],
  actions: [
    {
      id: 'playtests.add',
      label: 'Add playtests…',
      icon: Users,
      menu: 'Play',
      order: 600,
      run: pickPlaytests,
    },
    {
      id: 'playtests.remove',
      label: 'Remove this level’s playtests',
      menu: 'Play',
      order: 601,
      enabled: (editor) => playtests.of(editor).getState().loaded.players.length > 0,
      run: (editor) =>
        removePlaytests(
          editor,
          playtests
            .of(editor)
            .getState()
            .loaded.players.map(({ file }) => file),
        ),
    },
    {
      id: 'playtests.heat',
      label: 'Players’ time spent',
      icon: Flame,
      overlay: true,
      order: 500,
      ...toggling(showHeat),
    },
    {
      id: 'playtests.trails',
      label: 'Players’ trails',
      icon: Spline,
      overlay: true,
      order: 501,
      ...toggling(showTrails),
    },
    {
      id: 'playtests.marks',
      label: 'Players’ trouble and remarks',
      icon: MapPin,
      overlay: true,
      order: 502,
      ...toggling(showMarks),
    },
  ],
  opened: followPlaytests,
}

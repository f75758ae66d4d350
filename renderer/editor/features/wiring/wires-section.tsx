import { Cable } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import type { Placed } from '../../../../core/level/placement.ts'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { Wire } from '../../../../core/level/schema/logic.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { findObject } from '../../../../core/level/structure.ts'
import { MenuButton, type Choice } from '../../../ui/menu-button.tsx'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import type { Editor } from '../../document/editor.ts'
import { allParts, eventsFrom, findPlaced, levelAtRest } from '../../document/wires/parts.ts'
import { describeWire } from '../../document/wires/sentences.ts'
import { Shortcut } from '../../workbench/actions/action-controls.tsx'
import { WireList } from '../../workbench/forms/wire-list.tsx'
import { showPanel } from '../../workbench/layout.ts'
import { connect } from './connect.ts'
import { linksOf, targetOf, wiresOf } from './links.ts'
import { wireUp } from './wire-tool.ts'

const MOST_OFFERED = 200

/** Something that bears on the object, and is edited elsewhere. */
interface Mention {
  sentence: string
  /** The object to go to. With none, it is in the Puzzle panel. */
  at: string | undefined
}

export function WiresSection({ objects }: { objects: LevelObject[] }): ReactNode {
  return objects.length === 1 && <Wires key={objects[0].id} id={objects[0].id} />
}

const Wires = memo(function Wires({ id }: { id: string }): ReactNode {
  const editor = useEditor()
  const level = useEditorState(levelAtRest)
  const placed = findPlaced(level, id)
  if (!placed) return null
  const isOwn = (other: string | undefined): boolean =>
    other === id || (other?.startsWith(`${id}/`) === true && findPlaced(level, other)?.owner === id)
  const shows = (wire: Wire): boolean => isOwn(wire.from)
  const mentions = mentionsOf(level, id, isOwn)
  const isSource = eventsFrom(placed.object).length > 0
  if (!isSource && mentions.length === 0 && !level.wires?.some(shows)) return null

  const hint = isSource && mentions.length === 0 && (
    <>
      Press <Shortcut of="tool.wire" />, then click this and what it acts on.
    </>
  )
  const aside = isSource && (
    <MenuButton
      icon={Cable}
      label="Wire to"
      choices={() => targetsFor(editor, level, placed)}
      none="Add a door, lift or light first."
    />
  )
  return (
    <WireList title="Wires" from={id} {...{ level, shows, hint, aside }}>
      {mentions.map(({ sentence, at }, index) => (
        <button key={index} type="button" className="link wire-in" onClick={() => goTo(editor, level, at)}>
          {sentence}
        </button>
      ))}
    </WireList>
  )
})

function goTo(editor: Editor, level: Level, id: string | undefined): void {
  const owner = findPlaced(level, id)?.owner
  if (owner === undefined) showPanel(editor, 'puzzle')
  else editor.select([owner])
}

/** The nearest first. */
function targetsFor(editor: Editor, level: Level, from: Placed): Choice[] {
  const { x, y, z } = from.transform.origin
  const distanceTo = ({ transform: { origin } }: Placed): number =>
    Math.hypot(origin.x - x, origin.y - y, origin.z - z)
  return allParts(level)
    .sort((a, b) => distanceTo(a) - distanceTo(b))
    .slice(0, MOST_OFFERED)
    .filter((to) => !('refusal' in connect(level, from, to)))
    .map((to) => ({ label: to.id, aside: to.object.role?.type, run: () => void wireUp(editor, from, to) }))
}

function mentionsOf(level: Level, id: string, isOwn: (id: string | undefined) => boolean): Mention[] {
  const actsOnIt = ({ do: actions = [] }: Pick<Wire, 'do'>): boolean =>
    actions.some((action) => isOwn(targetOf(action)))
  const prefab = findObject(level, id)?.instanceOf
  const wires = wiresOf(level).flatMap((wire, index): Mention[] => {
    const isInherited = index >= (level.wires?.length ?? 0)
    if (isOwn(wire.from) ? !isInherited : !actsOnIt(wire)) return []
    return [{ sentence: describeWire(level, wire, id), at: isOwn(wire.from) ? prefab : wire.from }]
  })
  const dialogues = (level.dialogues ?? [])
    .filter(({ choices }) => choices?.some(actsOnIt))
    .map((dialogue) => ({ sentence: `A choice in ${dialogue.id} acts on it`, at: undefined }))
  const needs = linksOf(level)
    .filter(({ kind, from, to }) => kind === 'need' && isOwn(from) !== isOwn(to))
    .map(({ from, to, verb }) => ({
      sentence: `${from === id ? 'It' : from} ${verb} ${to === id ? 'it' : to}`,
      at: isOwn(from) ? to : from,
    }))
  return [...needs, ...wires, ...dialogues]
}

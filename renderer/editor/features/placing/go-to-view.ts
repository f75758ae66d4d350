import { MathUtils, Vector3 } from 'three'
import { tidyTriple } from '../../../../core/level/edits/objects.ts'
import { MAX_COORDINATE } from '../../../../core/level/schema/values.ts'
import { askText } from '../../../ui/ask.tsx'
import type { Editor } from '../../document/editor.ts'
import { flyTo } from '../../viewport/framing.ts'
import { viewportOf } from '../../viewport/level-viewport.ts'
import type { Action } from '../../workbench/actions/action.ts'

function numbersIn(text: string): number[] {
  return (text.replaceAll('−', '-').match(/-?\d*\.?\d+(e[-+]?\d+)?/g) ?? []).map(Number)
}

function faultOf(text: string): string | undefined {
  const numbers = numbersIn(text)
  if (numbers.length !== 3 && numbers.length !== 6) return 'Give three numbers, or six.'
  return numbers.some((number) => Math.abs(number) > MAX_COORDINATE) ? 'That is too far away.' : undefined
}

async function goTo(editor: Editor): Promise<void> {
  const { rig } = viewportOf(editor)
  const text = await askText({
    title: 'Go to a place',
    label: 'A point as X, Y, Z. Or two: where the camera stands, and what it looks at.',
    initial: [rig.eye, rig.focus].map((point) => tidyTriple(point.toArray(), 2).join(', ')).join(' → '),
    confirm: 'Go',
    faultOf,
  })
  if (text === undefined) return
  const numbers = numbersIn(text)
  const eye = new Vector3().fromArray(numbers)
  if (numbers.length === 3) return flyTo(editor, eye.toArray())
  const sight = new Vector3().fromArray(numbers, 3).sub(eye)
  const yaw = Math.atan2(0 - sight.x, 0 - sight.z)
  const pitch = Math.atan2(sight.y, Math.hypot(sight.x, sight.z))
  const isVertical = sight.x === 0 && sight.z === 0
  rig.place(
    eye,
    isVertical ? 0 : MathUtils.radToDeg(yaw),
    MathUtils.radToDeg(pitch),
    Math.max(1, sight.length()),
  )
}

export const goToView: Action = {
  id: 'view.go-to',
  label: 'Go to a place…',
  description: 'By its coordinates, as a report or a colleague gives them.',
  keys: ['Shift+G'],
  menu: 'View',
  order: 12,
  run: goTo,
}

import { emptyLevel } from '../../schema/level.ts'

const box = (...size) => ({ type: 'box', size })
const open = (object) => ({ type: 'open', object })

/** Prefabs within prefabs, wires into and out of them, doorways, a skewed plank, and names with slashes. */
export const estate = {
  ...emptyLevel('Estate'),
  separateNested: true,
  dialogues: [{ id: 'ask', choices: [{ text: 'Open up', do: [open('twin/gate'), open('front door')] }] }],
  wires: [
    { from: 'lever', when: 'on', do: [open('gate')] },
    { from: 'lever', when: 'off', do: [{ type: 'close', object: 'master' }] },
    { from: 'master', when: 'on', do: [open('front door'), open('annex/gate'), { type: 'win' }] },
    { from: 'twin/lever', when: 'off', allOf: [{ type: 'is-on', object: 'front door' }], do: [open('gate')] },
    { when: 'start', do: [{ type: 'hide', object: 'box/lights' }] },
    { from: 'box', when: 'use', do: [open('wing-2/annex/gate'), { type: 'show', object: 'box/lights' }] },
  ],
  objects: [
    { id: 'house', position: [10, 0, 0], rotation: [0, 270, 0] },
    { id: 'gate', parent: 'house', position: [0, 1, -2], shape: box(1, 2, 0.2), role: { type: 'door' } },
    {
      id: 'lever',
      parent: 'house',
      position: [1, 1, 0],
      shape: box(0.2, 0.2, 0.2),
      role: { type: 'switch' },
    },
    { id: 'twin', instanceOf: 'house', position: [10, 5, 0], scale: [1, 1, -1] },
    { id: ' ', instanceOf: 'house', position: [10, 10, 0] },
    { id: '__proto__', instanceOf: 'house', position: [10, 15, 0], rotation: [0, 30, 0] },
    { id: 'wing', position: [30, 0, 0] },
    { id: 'annex', parent: 'wing', instanceOf: 'house', position: [0, 0, 3] },
    { id: 'annex/2', parent: 'wing', instanceOf: 'house', position: [0, 0, 9] },
    {
      id: 'master',
      parent: 'wing',
      position: [2, 1, 0],
      shape: box(0.3, 0.3, 0.3),
      role: { type: 'switch' },
    },
    { id: 'wing-2', instanceOf: 'wing', position: [50, 0, 0] },
    { id: 'box', position: [0, 0, 20], shape: box(1, 1, 1), role: { type: 'prop', prompt: 'Kick' } },
    { id: 'box/lights', position: [3, 2, 20] },
    { id: 'box/lights/1', parent: 'box/lights', position: [1, 0, 0], light: {} },
    { id: 'yard', position: [5, 0, 25], rotation: [0, 20, 10], scale: [2, 2, 2] },
    { id: 'bench', parent: 'yard', position: [1, 0, 0], rotation: [0, 45, 0], shape: box(2, 0.5, 0.5) },
    { id: 'well', parent: 'yard', position: [-1, 0, 0], shape: box(1, 1, 1) },
    { id: 'stretch', position: [0, 0, 30], scale: [3, 1, 1] },
    { id: 'plank', parent: 'stretch', rotation: [0, 45, 0], shape: box(4, 0.1, 0.3) },
    { id: 'post', parent: 'stretch', position: [1, 1, 0], shape: box(0.2, 2, 0.2) },
    { id: 'pad', position: [0, 0, 40], shape: box(1, 1, 1), role: { type: 'teleporter', to: 'twin/gate' } },
    { id: 'hall', position: [-20, 2, 0], shape: { type: 'room', size: [8, 4, 8] } },
    { id: 'vault', position: [-28, 2, 0], shape: { type: 'room', size: [8, 4, 8] } },
    { id: 'doorway', position: [-20, 1.5, 3.875], shape: box(1.5, 2.5, 0.25), role: { type: 'cut' } },
    { id: 'front door', position: [-20, 1.5, 3.875], shape: box(1.5, 2.5, 0.2), role: { type: 'door' } },
    { id: 'arch', position: [-24, 1.5, 0], shape: box(0.5, 2.5, 1.5), role: { type: 'cut' } },
  ],
}

/** Runs an edit, and gives what it said beside its result. */
export function heard(edit) {
  const said = []
  return { result: edit((sentence) => said.push(sentence)), said }
}

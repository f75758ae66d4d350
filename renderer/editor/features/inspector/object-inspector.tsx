import type { ReactNode } from 'react'
import { withFields } from '../../../../core/level/edits/objects.ts'
import type { LevelObject } from '../../../../core/level/schema/object.ts'
import { isGoal, type Role } from '../../../../core/level/schema/roles.ts'
import { variantOf } from '../../../../core/level/schema/tree.ts'
import { structureOf } from '../../../../core/level/structure.ts'
import { traitsOf } from '../../../../core/play/roles/roles.ts'
import { Button } from '../../../ui/button.tsx'
import { TextField } from '../../../ui/text-field.tsx'
import { useEditor } from '../../document/editor-context.ts'
import { renameObject, unpackSelection } from '../../document/organise.ts'
import { namedRole } from '../../document/roles/roles.ts'
import { contributed } from '../../workbench/feature.ts'
import { childBinding, type Binding } from '../../workbench/forms/binding.ts'
import { FieldRow, Fields, KindChoice, OptionalSection, Section } from '../../workbench/forms/fields.tsx'
import { bindObjects } from '../../workbench/forms/level-bindings.ts'
import { MaterialFields } from '../../workbench/forms/material-fields.tsx'
import { AnimationSection } from './animation-section.tsx'
import { idleFields } from './idle-fields.ts'
import { WAY_OUT_FIELDS, WayOutFields } from './way-out-fields.tsx'

interface Props {
  objects: LevelObject[]
  binding: Binding
}

export function ObjectInspector({ objects }: { objects: LevelObject[] }): ReactNode {
  const editor = useEditor()
  const binding = bindObjects(editor, objects)
  const [{ id }] = objects
  const hasInstance = objects.some(({ instanceOf }) => instanceOf !== undefined)
  return (
    <>
      <div className="form-section">
        <FieldRow label="Name">
          {objects.length > 1 ? (
            `${objects.length.toLocaleString('en')} objects`
          ) : (
            <TextField label="Name" value={id} onCommit={(to) => renameObject(editor, id, to)} />
          )}
        </FieldRow>
        <Fields binding={binding} only={['position', 'rotation', 'scale']} />
      </div>
      {objects.length === 1 && <PrefabSection object={objects[0]} />}
      {!hasInstance && <RoleSection objects={objects} binding={binding} />}
      {contributed('roleSections').map((Extra, index) => (
        <Extra key={index} objects={objects} />
      ))}
      {!hasInstance && <ShapeSection objects={objects} binding={binding} />}
      {contributed('shapeSections').map((Extra, index) => (
        <Extra key={index} objects={objects} />
      ))}
      {!hasInstance && <LookSections objects={objects} binding={binding} />}
    </>
  )
}

function PrefabSection({ object: { id, instanceOf } }: { object: LevelObject }): ReactNode {
  const editor = useEditor()
  const instances = structureOf(editor.level).instances.get(id)
  if (instanceOf !== undefined) {
    return (
      <Section title="Instance">
        <p className="form-note">It follows “{instanceOf}”. Edit that to change every instance.</p>
        <div className="row">
          <Button onClick={() => editor.select([instanceOf])}>Select the prefab</Button>
          <Button onClick={() => unpackSelection(editor)}>Unpack</Button>
        </div>
      </Section>
    )
  }
  return (
    instances && (
      <Section title="Prefab" aside={<Button onClick={() => editor.select(instances)}>Select them</Button>}>
        <p className="form-note">
          {instances.length === 1 ? 'One instance follows' : `${instances.length} instances follow`} this
          object’s parts and scale. Each has a position and rotation of its own.
        </p>
      </Section>
    )
  )
}

function RoleSection({ objects, binding }: Props): ReactNode {
  const role = childBinding(binding, 'role')
  const [first] = objects
  const agree = objects.every((object) => object.role?.type === first.role?.type)
  function choose(blank: unknown): void {
    binding.write((old) => {
      const object = old as LevelObject
      const chosen = blank as Role | undefined
      return withFields(object, { role: chosen && namedRole(chosen, object.id) })
    }, 'Set role')
  }
  const canBeAbsent = objects.every(({ role, light, sound }) =>
    role ? traitsOf(role).body !== 'none' : (light ?? sound),
  )
  return (
    <Section
      title="Role"
      aside={<KindChoice binding={role} none={first.shape ? 'Plain solid' : 'None'} onChoose={choose} />}
    >
      {agree && first.role && <p className="form-note">{variantOf(role.node, first.role).description}</p>}
      <Fields binding={role} except={[...idleFields(objects, 'role'), ...WAY_OUT_FIELDS]} />
      {objects.every((object) => isGoal(object.role)) && <WayOutFields role={role} />}
      {objects.every(canBeRequired) && <Fields binding={binding} only={['required']} />}
      {canBeAbsent && <Fields binding={binding} only={['absent']} />}
    </Section>
  )
}

/** Whether the player can use it, turn it on, pick it up or enter it. To show a plain solid is to turn it on. */
function canBeRequired({ role, absent, required }: LevelObject): boolean {
  const { body, events } = traitsOf(role)
  return (
    required === true ||
    body === 'volume' ||
    Object.keys(events).length > 0 ||
    (body === 'solid' && absent === true)
  )
}

function ShapeSection({ objects, binding }: Props): ReactNode {
  const shape = childBinding(binding, 'shape')
  const areSolid = objects.every((object) => object.shape && traitsOf(object.role).body === 'solid')
  return (
    <Section
      title="Shape"
      aside={
        <KindChoice binding={shape} none="None" offer={(type) => type !== 'painted' && type !== 'brush'} />
      }
    >
      <Fields binding={shape} />
      {areSolid && <Fields binding={binding} only={['collision']} />}
    </Section>
  )
}

function LookSections({ objects, binding }: Props): ReactNode {
  const material = childBinding(binding, 'material')
  const areSeen = objects.every(({ shape, role }) => shape && traitsOf(role).seen)
  // A mesh has materials of its own, so one here is a choice to paint over them.
  const areBuilt = objects.every(({ shape }) => shape?.type !== 'mesh')

  return (
    <>
      {areSeen && areBuilt && (
        <Section title="Material">
          <MaterialFields binding={material} />
        </Section>
      )}
      {areSeen && !areBuilt && <OptionalSection binding={material} Content={MaterialFields} />}
      {areSeen && <AnimationSection objects={objects} binding={binding} />}
      <OptionalSection binding={childBinding(binding, 'light')} except={idleFields(objects, 'light')} />
      <OptionalSection binding={childBinding(binding, 'sound')} />
    </>
  )
}

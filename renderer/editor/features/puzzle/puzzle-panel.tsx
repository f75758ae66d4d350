import { Plus, Route } from 'lucide-react'
import { useMemo, type ReactNode } from 'react'
import type { Level } from '../../../../core/level/schema/level.ts'
import type { Wire } from '../../../../core/level/schema/logic.ts'
import { Button, IconButton } from '../../../ui/button.tsx'
import { Fold, useFolds } from '../../../ui/fold.tsx'
import { WhenShown } from '../../../ui/when-shown.tsx'
import { useEditor, useEditorState } from '../../document/editor-context.ts'
import { useGameState } from '../../document/game/in-game.ts'
import { findPlaced, levelAtRest } from '../../document/wires/parts.ts'
import { describeActions, describeConditions, showValue } from '../../document/wires/sentences.ts'
import { childBinding, type Binding } from '../../workbench/forms/binding.ts'
import { Field, Fields, List, Section } from '../../workbench/forms/fields.tsx'
import { bindGame, bindLevel } from '../../workbench/forms/level-bindings.ts'
import { WireList } from '../../workbench/forms/wire-list.tsx'
import { usesIn } from './declarations.ts'
import { DeclaredSection } from './declared-section.tsx'
import { moveRecipeToGame } from './in-game.ts'

type Entry<List extends 'items' | 'recipes' | 'variables' | 'dialogues'> = NonNullable<Level[List]>[number]

export function PuzzlePanel(): ReactNode {
  return (
    <WhenShown>
      <Sections />
    </WhenShown>
  )
}

function Sections(): ReactNode {
  const level = useEditorState(levelAtRest)
  const walking = useEditorState((state) => state.mode === 'walking')
  const uses = useMemo(() => usesIn(level), [level])
  useGameState()
  // One whose object has gone has nowhere else to be seen.
  const isLevelWire = ({ from }: Wire): boolean => !findPlaced(level, from)
  return (
    <div className="panel-body" inert={walking} style={{ opacity: walking ? 0.5 : 1 }}>
      <DeclaredSection
        {...{ level, uses }}
        kind="item"
        title="Items"
        hint="What the player can carry. Add ▸ Item puts one in the level."
        gistOf={(item) => (item as Entry<'items'>).name}
        Form={PlainForm}
      />
      <Recipes level={level} />
      <DeclaredSection
        {...{ level, uses }}
        kind="variable"
        title="Variables"
        hint="What the level remembers: a flag, a count or a word."
        gistOf={(variable) => `= ${showValue((variable as Entry<'variables'>).value)}`}
        Form={PlainForm}
      />
      <DeclaredSection
        {...{ level, uses }}
        kind="dialogue"
        title="Dialogues"
        hint="A line of speech, with choices. A wire or script starts it."
        gistOf={(dialogue) => {
          const { text } = dialogue as Entry<'dialogues'>
          return text && showValue(text)
        }}
        Form={DialogueForm}
      />
      <WireList
        level={level}
        title="Level wires"
        shows={isLevelWire}
        hint="What happens when the level starts, or when items are combined."
      />
    </div>
  )
}

function PlainForm({ binding }: { binding: Binding }): ReactNode {
  return <Fields binding={binding} except={['id']} />
}

function append(list: Binding, entry: object, label: string): void {
  list.write((old) => [...((old ?? []) as object[]), entry], label)
}

function Recipes({ level }: { level: Level }): ReactNode {
  const editor = useEditor()
  const folds = useFolds<number>()
  const { game } = editor
  const list = childBinding(bindLevel(editor, level), 'recipes')
  const lists = game ? [childBinding(bindGame(game), 'recipes'), list] : [list]
  const recipes = lists.flatMap((holder) =>
    ((holder.values[0] ?? []) as Entry<'recipes'>[]).map((recipe, index) => ({
      recipe,
      binding: childBinding(holder, index),
      isOwn: holder === list,
    })),
  )
  function add(): void {
    append(list, { combine: '', with: '', makes: '' }, 'Add recipe')
    folds.open(recipes.length)
  }
  return (
    <Section title="Recipes" aside={<IconButton icon={Plus} label="Add a recipe" onClick={add} />}>
      {recipes.length === 0 && (
        <p className="form-note">Two items that the player can combine into a third.</p>
      )}
      {recipes.map(({ recipe, binding, isOwn }, index) => (
        <Fold
          key={index}
          noun="recipe"
          summary={
            <>
              {`${recipe.combine || '…'} + ${recipe.with || '…'} → ${recipe.makes || '…'}`}{' '}
              {!isOwn && <span className="badge">game</span>}
            </>
          }
          onRemove={() => {
            folds.open(undefined)
            binding.write(() => undefined, 'Remove recipe')
          }}
          {...folds.propsOf(index)}
        >
          <Fields binding={binding} />
          {game && isOwn && (
            <Button
              icon={Route}
              title="It then works in every level."
              onClick={() => moveRecipeToGame(game, recipe) && folds.open(game.file.recipes?.indexOf(recipe))}
            >
              Move to the game
            </Button>
          )}
        </Fold>
      ))}
    </Section>
  )
}

function DialogueForm({ level, binding }: { level: Level; binding: Binding }): ReactNode {
  const folds = useFolds<number>()
  const { choices = [] } = binding.values[0] as Entry<'dialogues'>
  const list = childBinding(binding, 'choices')
  function add(): void {
    append(list, { text: '' }, 'Add choice')
    folds.open(choices.length)
  }
  return (
    <>
      <Fields binding={binding} only={['speaker', 'text']} />
      {choices.map((choice, index) => {
        const own = childBinding(list, index)
        const conditions = describeConditions(level, choice)
        const result = choice.do?.length ? describeActions(level, choice) : 'end'
        return (
          <Fold
            key={index}
            noun="choice"
            summary={`${showValue(choice.text || '…')}${conditions && `, ${conditions}`} → ${result}`}
            onRemove={() => {
              folds.open(undefined)
              own.write(() => undefined, 'Remove choice')
            }}
            {...folds.propsOf(index)}
          >
            <Field binding={childBinding(own, 'text', 'Answer')} />
            <Fields binding={own} only={['allOf', 'anyOf']} />
            <List binding={childBinding(own, 'do', 'Actions')} />
          </Fold>
        )
      })}
      <Button icon={Plus} disabled={choices.length >= (list.node.maxItems ?? Infinity)} onClick={add}>
        Add a choice
      </Button>
    </>
  )
}

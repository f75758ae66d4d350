import type { ReactNode } from 'react'
import type { VariableValue } from '../../../../../core/level/schema/logic.ts'
import { MOST_HELD } from '../../../../../core/play/puzzle.ts'
import type { Game } from '../../../../player/game.ts'
import { useHud } from '../../../../player/hud/hud.tsx'
import { NumberField } from '../../../../ui/number-field.tsx'
import { TextField } from '../../../../ui/text-field.tsx'
import { useEditor } from '../../../document/editor-context.ts'
import { ArrivalField } from '../../../viewport/walk/arrival-field.tsx'
import { walk } from '../../../viewport/walk/walk-state.ts'
import { Shortcut } from '../../../workbench/actions/action-controls.tsx'

const LONGEST_VALUE = 1000

/** The inventory and variables of the walk under way, for the designer to change. */
export function StatePanel(): ReactNode {
  const game = walk.useState((state) => state.game)
  const whole = useEditor().game
  return (
    <div className="panel">
      {game ? (
        <GameState game={game} />
      ) : (
        <div className="empty">
          <span>
            Press <Shortcut of="walk.start" /> to walk. The inventory and variables show here, and you can
            change them to test a late room alone.
          </span>
          {whole && <ArrivalField game={whole} />}
        </div>
      )}
    </div>
  )
}

function GameState({ game }: { game: Game }): ReactNode {
  const { status, locked } = useHud(game)
  const { items, variables } = game.logic
  return (
    <div className="panel-body game-state">
      <h3>Inventory</h3>
      {items.length === 0 && <p className="quiet">This level has no items.</p>}
      {items.map(({ id, name }) => {
        const count = status.inventory.filter((held) => held === id).length
        const set = (to: number): void => game.command({ type: 'set-item', item: id, count: to })
        return (
          <div key={id} className="game-state-row">
            <label className="row" title={id}>
              <input
                type="checkbox"
                checked={count > 0}
                onChange={({ target }) => set(Number(target.checked))}
              />
              <span className="clip">{name}</span>
            </label>
            <NumberField
              label={`Number of ${name}`}
              value={count}
              min={0}
              max={MOST_HELD}
              step={1}
              whole
              onChange={set}
            />
          </div>
        )
      })}
      <h3>Variables</h3>
      {variables.length === 0 && <p className="quiet">This level has no variables.</p>}
      {variables.map(({ id, value }, number) => (
        <div key={number} className="game-state-row">
          <span className="clip" title={id}>
            {id}
          </span>
          <ValueField
            label={id}
            value={status.variables[number] ?? value}
            onChange={(to) => game.command({ type: 'set-variable', variable: id, value: to })}
          />
        </div>
      ))}
      <p className="quiet">
        {locked ? (
          <>
            Press <kbd>M</kbd> to free the mouse and change these.
          </>
        ) : (
          'Changes last for this walk only.'
        )}
      </p>
    </div>
  )
}

function ValueField({
  label,
  value,
  onChange,
}: {
  label: string
  value: VariableValue
  onChange: (value: VariableValue) => void
}): ReactNode {
  if (typeof value === 'number')
    return <NumberField label={label} value={value} step={1} onChange={onChange} />
  if (typeof value === 'string')
    return (
      <TextField label={label} value={value} onCommit={(text) => onChange(text.slice(0, LONGEST_VALUE))} />
    )
  return (
    <input
      type="checkbox"
      aria-label={label}
      checked={value}
      onChange={({ target }) => onChange(target.checked)}
    />
  )
}

import { useState, type ReactNode } from 'react'
import type { Game } from '../game.ts'
import { itemName } from '../hud-state.ts'
import { ItemView } from './item-view.tsx'
import { Sheet } from './sheet.tsx'

export function InventoryScreen({ game, inventory }: { game: Game; inventory: string[] }): ReactNode {
  const { logic } = game
  const items = [...new Set(inventory)]
  const [picked, pick] = useState<string>()
  const [combining, setCombining] = useState(false)
  const item = items.find((id) => id === picked) ?? items.at(0)
  const countOf = (id: string): number => inventory.filter((held) => held === id).length
  const close = (): void => game.intend('put-away')

  function choose(id: string): void {
    if (combining && item !== undefined && (id !== item || countOf(id) > 1)) {
      game.command({ type: 'combine', item, with: id })
      const pair = [item, id].sort().join('\n')
      pick(
        logic.recipes.find((recipe) => [recipe.combine, recipe.with].sort().join('\n') === pair)?.makes ??
          item,
      )
    } else {
      pick(id)
    }
    setCombining(false)
  }

  return (
    <Sheet game={game} label="Inventory" kind="inventory" keys={{ Tab: close, KeyI: close }}>
      <h2>Inventory</h2>
      {item === undefined ? (
        <p className="hud-quiet">You are carrying nothing.</p>
      ) : (
        <div className="hud-columns">
          <div className="hud-list">
            {items.map((id) => (
              <button key={id} aria-pressed={id === item} onClick={() => choose(id)}>
                <ItemView game={game} item={id} kind="icon" />
                {itemName(logic, id)} {countOf(id) > 1 && <span className="hud-quiet">× {countOf(id)}</span>}
              </button>
            ))}
          </div>
          <div className="hud-detail">
            <ItemView game={game} item={item} kind="examined" />
            <h3>{itemName(logic, item)}</h3>
            <p className="hud-text">
              {combining
                ? 'Choose what to combine it with.'
                : logic.items.find(({ id }) => id === item)?.description}
            </p>
            <footer>
              <button className="main" onClick={() => game.hold(item)}>
                Use on…
              </button>
              <button
                aria-pressed={combining}
                disabled={inventory.length < 2}
                onClick={() => setCombining(!combining)}
              >
                Combine with…
              </button>
            </footer>
          </div>
        </div>
      )}
      <footer>
        {item !== undefined && game.items.of(item) && (
          <span className="hud-quiet">
            {game.hud.onPad ? 'The right stick turns it' : 'Drag it, or hold W A S D, to turn it'}
          </span>
        )}
        <button onClick={close}>
          <kbd>Tab</kbd> Close
        </button>
      </footer>
    </Sheet>
  )
}

import { FilePlus, FolderOpen, Route } from 'lucide-react'
import type { ReactNode } from 'react'
import icon from '../../../icon.svg'
import { Button } from '../../../ui/button.tsx'
import { inTurn } from '../../workbench/files/in-turn.ts'
import { ChoiceList, recentChoices, sampleChoices, type Choice } from './level-lists.tsx'
import { newGame, newLevel, pickAndOpen } from '../../workbench/files/opening.ts'
import { useStarting } from './start.ts'
import { useAnswer } from './use-answer.ts'

export function Welcome(): ReactNode {
  if (useStarting((state) => state.isStarting)) return null
  return (
    <div className="welcome">
      <header>
        <img src={icon} alt="" width={56} height={56} />
        <div className="grow">
          <h2>Foothold</h2>
          <p className="quiet">Build a level, walk it, and see what would go wrong before a player does.</p>
        </div>
      </header>
      <div className="welcome-start row">
        <Button primary icon={FilePlus} onClick={() => inTurn(newLevel)}>
          New level
        </Button>
        <Button icon={Route} onClick={() => inTurn(newGame)}>
          New game…
        </Button>
        <Button icon={FolderOpen} onClick={() => inTurn(pickAndOpen)}>
          Open…
        </Button>
        <span className="quiet">or drop a level, a game or a mesh on this window</span>
      </div>
      <Shelf
        title="Recent"
        list={recentChoices}
        whenEmpty="Levels and games that you open or save will be listed here."
      />
      <Shelf
        title="Samples"
        list={sampleChoices}
        whenEmpty="The samples are missing from this installation."
      />
    </div>
  )
}

function Shelf({
  title,
  list,
  whenEmpty,
}: {
  title: string
  list: () => Promise<Choice[]>
  whenEmpty: string
}): ReactNode {
  const [choices, refresh] = useAnswer(list)
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      {choices?.length === 0 && <p className="quiet">{whenEmpty}</p>}
      <ChoiceList choices={choices ?? []} onChoose={({ run }) => inTurn(() => run().finally(refresh))} />
    </section>
  )
}

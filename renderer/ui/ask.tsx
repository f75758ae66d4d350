import { Fragment, useState, type ReactNode } from 'react'
import { createStore } from './store.ts'
import { Button } from './button.tsx'
import { Dialog } from './dialog.tsx'

const useOpenDialogs = createStore<{ open: { key: number; content: ReactNode }[] }>({ open: [] })
let nextKey = 0

/** Shows a dialog until it calls `close` or the signal ends it, and gives what it closed with. */
export function showDialog<Answer = void>(
  render: (close: (answer?: Answer) => void) => ReactNode,
  signal?: AbortSignal,
): Promise<Answer | undefined> {
  const key = nextKey++
  return new Promise((resolve) => {
    const cancel = (): void => close()
    function close(answer?: Answer): void {
      signal?.removeEventListener('abort', cancel)
      useOpenDialogs.setState(({ open }) => ({ open: open.filter((dialog) => dialog.key !== key) }))
      resolve(answer)
    }
    if (signal?.aborted) return cancel()
    signal?.addEventListener('abort', cancel)
    useOpenDialogs.setState(({ open }) => ({ open: [...open, { key, content: render(close) }] }))
  })
}

export function OpenDialogs(): ReactNode {
  return useOpenDialogs((state) => state.open).map(({ key, content }) => (
    <Fragment key={key}>{content}</Fragment>
  ))
}

/** Gives the choice made, or undefined for Esc. The last choice is the suggested one. */
export function ask<const Choice extends string>(
  title: string,
  message: ReactNode,
  choices: Choice[],
): Promise<Choice | undefined> {
  return showDialog<Choice>((close) => (
    <Dialog
      title={title}
      onClose={() => close()}
      buttons={choices.map((choice) => (
        <Button
          key={choice}
          primary={choice === choices.at(-1)}
          autoFocus={choice === choices.at(-1)}
          onClick={() => close(choice)}
        >
          {choice}
        </Button>
      ))}
    >
      {message}
    </Dialog>
  ))
}

interface TextQuestion {
  title: string
  label: string
  initial?: string
  confirm: string
  /** What is wrong with this answer, if anything. */
  faultOf?: (text: string) => string | undefined
}

export function askText(question: TextQuestion): Promise<string | undefined> {
  return showDialog<string>((close) => <TextDialog {...question} close={close} />)
}

function TextDialog({
  title,
  label,
  initial = '',
  confirm,
  faultOf,
  close,
}: TextQuestion & { close: (text?: string) => void }): ReactNode {
  const [typed, setTyped] = useState(initial)
  const text = typed.trim()
  const fault = text === '' ? undefined : faultOf?.(text)
  const ready = text !== '' && fault === undefined
  const buttons = (
    <>
      <Button onClick={() => close()}>Cancel</Button>
      <Button primary disabled={!ready} onClick={() => close(text)}>
        {confirm}
      </Button>
    </>
  )
  return (
    <Dialog title={title} onClose={() => close()} buttons={buttons}>
      <label className="column">
        {label}
        <input
          className="input"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || !ready) return
            event.preventDefault()
            close(text)
          }}
        />
      </label>
      {fault && (
        <p className="error" role="alert" style={{ marginTop: 6 }}>
          {fault}
        </p>
      )}
    </Dialog>
  )
}

import { CircleAlert, CircleCheck, CircleDashed, CircleHelp, LoaderCircle } from 'lucide-react'

/** How each verdict is shown, and the two ways of having none. */
export const STANDINGS = {
  checking: { Icon: LoaderCircle, tone: 'quiet', words: 'Checking' },
  unchecked: { Icon: CircleDashed, tone: 'quiet', words: 'Not checked since the last edit' },
  fail: { Icon: CircleAlert, tone: 'error', words: 'Fails' },
  undecided: { Icon: CircleHelp, tone: 'warning', words: 'Undecided' },
  pass: { Icon: CircleCheck, tone: 'good', words: 'Passes' },
}

export type Standing = keyof typeof STANDINGS

import { useEffect, useState } from 'react'
import { reportError } from '../../../ui/notices.ts'

/** The answer to a question for the back end, asked again when `ask` changes. Undefined until it comes. */
export function useAnswer<T>(ask: () => Promise<T>): [T | undefined, () => void] {
  const [answer, setAnswer] = useState<T>()
  const [round, setRound] = useState(0)
  useEffect(() => {
    let isWanted = true
    ask().then((value) => isWanted && setAnswer(value), reportError)
    return () => void (isWanted = false)
  }, [ask, round])
  return [answer, () => setRound((last) => last + 1)]
}

import { createStore } from '../../../ui/store.ts'

interface OutlinerState {
  /** The groups that are unfolded. */
  opened: ReadonlySet<string>
  search: string
  renaming: string | undefined
}

export const useOutliner = createStore<OutlinerState>({ opened: new Set(), search: '', renaming: undefined })

export function setOpen(ids: string[], open: boolean): void {
  const { opened } = useOutliner.getState()
  if (ids.every((id) => opened.has(id) === open)) return
  useOutliner.setState({
    opened: new Set(open ? [...opened, ...ids] : [...opened].filter((id) => !ids.includes(id))),
  })
}

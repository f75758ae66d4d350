import './file-picker.css'
import { ArrowUp, ChevronRight, FolderPlus } from 'lucide-react'
import { Fragment, useEffect, useMemo, useState, type ReactNode } from 'react'
import { messageOf } from '../../../../../core/level/input-error.ts'
import type { FolderEntry } from '../../../../../main/api/routes/picker.ts'
import { call, type Answer } from '../../../backend/client.ts'
import { askText } from '../../../../ui/ask.tsx'
import { Button, IconButton } from '../../../../ui/button.tsx'
import { Dialog } from '../../../../ui/dialog.tsx'
import { matches } from '../../../backend/file-kinds.ts'
import { chooseTyped, grant, isSaving, type PickRequest } from './choose.ts'
import { EntryList } from './entry-list.tsx'

const ALL_FILES = { name: 'All files', extensions: ['*'] }
const MOST_CRUMBS = 5

/** The browser host's file dialog: a browser's own would hide the paths. */
export function FilePicker({
  request,
  close,
}: {
  request: PickRequest
  close: (paths?: string[]) => void
}): ReactNode {
  const saving = isSaving(request)
  const filters = [...(request.filters ?? []), ALL_FILES]
  const [listing, setListing] = useState<Answer<'picker.list'>>()
  const [filter, setFilter] = useState(filters[0])
  const [selected, setSelected] = useState<FolderEntry[]>([])
  const [typed, setTyped] = useState(saving ? request.name : '')
  const [fault, setFault] = useState('')
  const entries = useMemo(
    () =>
      listing?.entries.filter(
        ({ isFolder, name }) => isFolder || (!request.folders && matches(name, filter)),
      ) ?? [],
    [listing, filter, request.folders],
  )
  const attempt = (work: Promise<unknown>): void => void work.catch((error) => setFault(messageOf(error)))

  useEffect(() => {
    call('picker.list', { folder: request.folder })
      .catch(() => call('picker.list', {}))
      .then(setListing, (error) => setFault(messageOf(error)))
  }, [request.folder])

  async function enter(folder: string | undefined): Promise<void> {
    if (folder === undefined) return
    setListing(await call('picker.list', { folder }))
    setSelected([])
    setFault('')
    if (!saving) setTyped('')
  }

  function select(chosen: FolderEntry[]): void {
    setSelected(chosen)
    if (chosen.length === 1 && (!saving || !chosen[0].isFolder || request.folders)) setTyped(chosen[0].name)
    else if (!saving) setTyped('')
  }

  async function confirm(text = typed.trim()): Promise<void> {
    const several = selected.filter(({ isFolder }) => isFolder === Boolean(request.folders))
    if (selected.length > 1 && several.length > 0)
      return close(
        await grant(
          request,
          several.map(({ path }) => path),
        ),
      )
    if (text === '' && !request.folders) return
    const { enter: folder, chosen } = await chooseTyped(request, listing?.path ?? request.folder ?? '', text)
    if (chosen) return close(chosen)
    if (folder !== undefined && saving) setTyped(request.name)
    await enter(folder)
  }

  async function addFolder(parent: string): Promise<void> {
    const name = await askText({ title: 'New folder', label: 'Name', confirm: 'Create' })
    if (name !== undefined) await enter(await call('picker.makeFolder', { parent, name }))
  }

  const parent = listing?.trail.at(-2)?.path
  const buttons = (
    <>
      <p className="error grow" role="alert">
        {fault}
      </p>
      <Button onClick={() => close()}>Cancel</Button>
      <Button primary onClick={() => attempt(confirm())}>
        {request.folders ? 'Choose folder' : saving ? 'Save' : 'Open'}
      </Button>
    </>
  )
  return (
    <Dialog title={request.title} width={720} onClose={() => close()} buttons={buttons}>
      <div className="picker">
        <nav className="picker-trail row" aria-label="Folder">
          <IconButton
            icon={ArrowUp}
            label="Up one folder"
            disabled={!parent}
            onClick={() => attempt(enter(parent))}
          />
          {listing?.trail.slice(-MOST_CRUMBS).map(({ name, path }, at) => (
            <Fragment key={path}>
              {at > 0 && <ChevronRight className="quiet" />}
              <button type="button" className="list-row clip" onClick={() => attempt(enter(path))}>
                {name}
              </button>
            </Fragment>
          ))}
          <span className="grow" />
          {saving && listing && (
            <IconButton
              icon={FolderPlus}
              label="New folder"
              labelled
              onClick={() => attempt(addFolder(listing.path))}
            />
          )}
        </nav>
        <nav aria-label="Places">
          {listing?.places.map(({ name, path }) => (
            <button
              key={path}
              type="button"
              className="list-row"
              aria-current={path === listing.path}
              onClick={() => attempt(enter(path))}
            >
              {name}
            </button>
          ))}
        </nav>
        {listing && entries.length === 0 ? (
          <p className="picker-entries empty">
            Nothing here{request.folders || filter === ALL_FILES ? '' : ` matches “${filter.name}”`}.
          </p>
        ) : (
          <EntryList
            key={`${listing?.path} ${filter.name}`}
            entries={entries}
            selected={selected}
            multiple={!saving && Boolean(request.multiple)}
            onSelect={select}
            onOpen={({ isFolder, path }) => attempt(isFolder ? enter(path) : confirm(path))}
            onLeave={() => attempt(enter(parent))}
          />
        )}
        <div className="picker-name row">
          <label className="row grow">
            <span>Name or path</span>
            <input
              className="input"
              autoFocus
              spellCheck={false}
              value={typed}
              placeholder={selected.length > 1 ? `${selected.length} selected` : undefined}
              onFocus={({ target }) => target.setSelectionRange(0, target.value.search(/\.|$/))}
              onChange={({ target }) => {
                setTyped(target.value)
                setSelected([])
              }}
              onKeyDown={(event) => event.key === 'Enter' && attempt(confirm())}
            />
          </label>
          {!request.folders && (
            <select
              className="input"
              aria-label="Kind of file"
              onChange={({ target }) => setFilter(filters[target.selectedIndex])}
            >
              {filters.map(({ name }) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
        </div>
      </div>
    </Dialog>
  )
}

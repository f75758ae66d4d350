import { FileClock, LifeBuoy, Map as MapIcon, Route, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { showDialog } from '../../../ui/ask.tsx'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { call } from '../../backend/client.ts'
import { folderOf, isKind } from '../../backend/file-kinds.ts'
import type { Editor } from '../../document/editor.ts'
import { openPath, openSample } from '../../workbench/files/opening.ts'
import './files.css'
import { replaceDocument } from './outside-changes.ts'
import { offerBack } from './recovery.ts'
import { describeTime, showTime } from './times.ts'

export interface Choice {
  icon: LucideIcon
  title: string
  detail?: string
  aside?: string
  run: () => Promise<unknown>
}

export function ChoiceList({
  choices,
  onChoose,
}: {
  choices: Choice[]
  onChoose: (choice: Choice) => void
}): ReactNode {
  return choices.map((choice, index) => (
    <button
      key={index}
      type="button"
      className="level-choice"
      title={choice.detail}
      onClick={() => onChoose(choice)}
    >
      <choice.icon />
      <span className="grow">
        <strong className="clip">{choice.title}</strong>
        <span className="quiet clip">{choice.detail}</span>
      </span>
      <span className="quiet">{choice.aside}</span>
    </button>
  ))
}

export async function recentChoices(): Promise<Choice[]> {
  const [unsaved, recent] = await Promise.all([call('unsaved.list'), call('recent.list')])
  return [
    ...unsaved.map((work) => ({
      icon: LifeBuoy,
      title: work.name,
      detail: 'Unsaved work that can be restored',
      aside: describeTime(work.time),
      run: () => offerBack(work),
    })),
    ...recent.map(({ name, path, time }) => ({
      icon: isKind(path, 'game') ? Route : MapIcon,
      title: name,
      detail: folderOf(path),
      aside: describeTime(time),
      run: () => openPath(path),
    })),
  ]
}

export async function sampleChoices(): Promise<Choice[]> {
  return (await call('samples.list')).map(({ id, name, objective, game }) => ({
    icon: game ? Route : MapIcon,
    title: name,
    detail: objective,
    run: () => openSample(id),
  }))
}

/** `extra` is a button under the list. */
async function offer(
  title: string,
  choices: Choice[],
  whenEmpty: string,
  extra?: Pick<Choice, 'title' | 'run'>,
): Promise<void> {
  const chosen = await showDialog<Pick<Choice, 'run'>>((close) => (
    <Dialog
      title={title}
      width={520}
      onClose={() => close()}
      buttons={extra && choices.length > 0 && <Button onClick={() => close(extra)}>{extra.title}</Button>}
    >
      {choices.length > 0 ? (
        <ChoiceList choices={choices} onChoose={close} />
      ) : (
        <p className="empty">{whenEmpty}</p>
      )}
    </Dialog>
  ))
  await chosen?.run()
}

export async function openRecent(): Promise<void> {
  const clear = { title: 'Clear the list', run: () => call('recent.clear') }
  await offer(
    'Open recent',
    await recentChoices(),
    'Levels and games that you open or save will be listed here.',
    clear,
  )
}

export async function chooseSample(): Promise<void> {
  await offer('Open a sample', await sampleChoices(), 'The samples are missing from this installation.')
}

export async function openOtherLevel(editor: Editor): Promise<void> {
  const levels = await call('project.otherLevels', { projectId: editor.project.id })
  const choices = levels.map(({ name, path }) => ({ icon: MapIcon, title: name, run: () => openPath(path) }))
  await offer(
    'Levels in this project',
    choices,
    'There are no others yet. Save a level into the same folder to share its assets and scripts.',
  )
}

export async function restoreBackup(editor: Editor): Promise<void> {
  const backups = await call('backups.list', { projectId: editor.project.id })
  const choices = backups.map(({ path, time }) => ({
    icon: FileClock,
    title: `Before the save of ${showTime(time)}`,
    aside: describeTime(time),
    async run(): Promise<void> {
      if (replaceDocument(editor, 'Restore backup', await call('backups.read', { path })))
        editor.notify('Restored. Save to keep it, or undo to go back.')
    },
  }))
  await offer('Restore a backup', choices, 'Each save keeps the version that it replaces. There is none yet.')
}

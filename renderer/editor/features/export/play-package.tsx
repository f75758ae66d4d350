import { Dialog as Parts } from 'radix-ui'
import { readPickedFile } from '../../backend/picked-files.ts'
import { fileNameOf } from '../../backend/file-kinds.ts'
import { showDialog } from '../../../ui/ask.tsx'

/** Covers the editor with the standalone player, on the very file that was written. It always starts afresh. */
export async function playPackage(path: string): Promise<void> {
  const { PackagePlayer } = await import('../../../player/web/package-player.tsx')
  const { memoryStore } = await import('../../../player/web/store.ts')
  const file = fileNameOf(path)
  await showDialog((close) => (
    <Parts.Root open>
      <Parts.Portal>
        <Parts.Content className="export-player" aria-describedby={undefined}>
          <Parts.Title className="unseen">Playing {file}</Parts.Title>
          <PackagePlayer
            host={{
              file,
              download: () => readPickedFile(path),
              fetchPart: (part) => readPickedFile(path.slice(0, -file.length) + part),
              store: memoryStore(),
              onLeave: () => close(),
            }}
          />
        </Parts.Content>
      </Parts.Portal>
    </Parts.Root>
  ))
}

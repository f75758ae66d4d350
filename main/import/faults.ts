import { InputError, type TextPlace } from '../../core/level/input-error.ts'

export function damaged(file: string, cause: string, place?: TextPlace): InputError {
  return new InputError(file, `is damaged: ${cause}. Export it again.`, place)
}

export function cutShort(file: string, cause: string, place?: TextPlace): InputError {
  return new InputError(file, `is truncated: ${cause}. Copy or export it again.`, place)
}

export function notFinite(file: string, place?: TextPlace): InputError {
  const reason = 'has a coordinate that is not a finite number. Delete that vertex and export it again.'
  return new InputError(file, reason, place)
}

export function misplaced(file: string, object: string): InputError {
  return damaged(file, `the position, rotation or scale of "${object}" has something that is not a number`)
}

/** Refuses what is left where a file should be, after a failed copy or a checkout without Git LFS. */
export function checkHasContent(file: string, bytes: Buffer): void {
  if (bytes.length === 0) throw new InputError(file, 'is empty. Copy or export it again.')
  if (isLfsPointer(bytes)) {
    throw new InputError(file, 'is a Git LFS pointer, not the file itself. Run "git lfs pull" to fetch it.')
  }
  if (/^\s*<(!doctype html|html)/i.test(bytes.toString('latin1', 0, 256))) {
    throw new InputError(file, 'is a web page, not the file itself. Download it again, as the raw file.')
  }
}

export function isLfsPointer(bytes: Buffer): boolean {
  return bytes.toString('latin1', 0, 64).includes('version https://git-lfs')
}

export function noSuchPart(file: string, name: string): InputError {
  return new InputError(
    file,
    `has no part named "${name}". It may have been renamed or deleted: choose another.`,
  )
}

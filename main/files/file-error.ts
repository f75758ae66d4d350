import { InputError } from '../../core/level/input-error.ts'

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of the path is not a folder',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EROFS: 'the disk is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EBUSY: 'another program has it open',
  ENAMETOOLONG: 'the path is too long',
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined
}

/** A file system error in a designer's words: "a.obj: could not be read: permission was denied." */
export function fileError(file: string, verb: 'read' | 'written', error: unknown): InputError {
  if (error instanceof InputError) return error
  const cause = CAUSES[errorCode(error) ?? ''] ?? (error instanceof Error ? error.message : String(error))
  return new InputError(file, `could not be ${verb}: ${cause}.`)
}

import { decodeText } from '../decode-text.ts'
import { InputError } from '../input-error.ts'
import { isRecord } from '../schema/tree.ts'
import { readLenientJson, type LenientJson } from './lenient-json.ts'

interface FileKind {
  /** Such as "level". */
  noun: string
  format: string
  /** The newest that can be read. */
  version: number
  maxBytes: number
}

/** Reads a file that a designer may have typed, as far as knowing that its format and version are ours. */
export function readOwnFile(
  content: Uint8Array | string,
  file: string,
  { noun, format, version, maxBytes }: FileKind,
): LenientJson & { value: Record<string, unknown> } {
  if (content.length > maxBytes)
    throw new InputError(file, `a ${noun} file can be at most ${maxBytes / 2 ** 20} MB.`)
  const text = typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decodeText(content)
  const { value, hasComments, placeOf } = readLenientJson(text, file)

  if (!isRecord(value) || value.format !== format)
    throw new InputError(file, `this is not a ${noun}: it lacks "format": "${format}".`, placeOf(['format']))
  if (typeof value.version === 'number' && value.version > version) {
    const reason = `this ${noun} is in format version ${value.version}, and this Foothold reads up to version ${version}. Update Foothold to open it.`
    throw new InputError(file, reason, placeOf(['version']))
  }
  return { value, hasComments, placeOf }
}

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

/** By format, what such a file is, and how its name ends. */
const OWN_FORMATS: Record<string, [noun: string, suffix: string]> = {
  'foothold-level': ['level', '.level.json'],
  'foothold-game': ['game', '.game.json'],
}

/** The file is one of ours, but not of the kind that was wanted. */
export class OtherFormatError extends InputError {
  readonly format: string

  constructor(file: string, wanted: string, format: string, place: ReturnType<LenientJson['placeOf']>) {
    const [noun, suffix] = OWN_FORMATS[format]
    const advice = file.toLowerCase().endsWith(suffix) ? '' : ` Give it a name that ends in "${suffix}".`
    super(file, `this is a ${noun}, not a ${wanted}.${advice}`, place)
    this.format = format
  }
}

/** Reads a file that a designer may have typed, as far as knowing that its format and version are ours. */
export function readOwnFile(
  content: Uint8Array | string,
  file: string,
  { noun, format, version, maxBytes }: FileKind,
): LenientJson & { value: Record<string, unknown> } {
  if (content.length > maxBytes)
    throw new InputError(file, `a ${noun} file can be at most ${maxBytes / 1024 / 1024} MB.`)
  const text = typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decodeText(content)
  if (text.startsWith('PK\x03\x04'))
    throw new InputError(file, `this is a package or another zip, not a ${noun} file.`)
  const { value, hasComments, placeOf } = readLenientJson(text, file)

  if (isRecord(value) && value.format !== format && Object.hasOwn(OWN_FORMATS, String(value.format)))
    throw new OtherFormatError(file, noun, String(value.format), placeOf(['format']))
  if (!isRecord(value) || value.format !== format)
    throw new InputError(file, `this is not a ${noun}: it lacks "format": "${format}".`, placeOf(['format']))
  if (typeof value.version === 'number' && value.version > version) {
    const reason = `this ${noun} is in format version ${value.version}, and this Foothold reads up to version ${version}. Update Foothold to open it.`
    throw new InputError(file, reason, placeOf(['version']))
  }
  return { value, hasComments, placeOf }
}

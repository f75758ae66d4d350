import { ARCHIVE_EXTENSION, FORMATS } from './formats.ts'

/** In lower case, each with its dot. */
export const IMPORT_EXTENSIONS: readonly string[] = [
  ...FORMATS.flatMap(({ extensions }) => extensions),
  ARCHIVE_EXTENSION,
]

/** A place in a text file. Both count from 1. */
export interface TextPlace {
  line: number
  column?: number
}

/** A fault in a user's file, as opposed to one of ours. The message names the file and the cause. */
export class InputError extends Error {
  override readonly name = 'InputError'
  readonly file: string
  readonly reason: string
  readonly place: TextPlace | undefined

  constructor(file: string, reason: string, place?: TextPlace) {
    super(`${[file, place?.line, place?.column].filter((part) => part !== undefined).join(':')}: ${reason}`)
    this.file = file
    this.reason = reason
    this.place = place
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

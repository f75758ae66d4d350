// What Node and browsers both offer beyond the language. The core may use nothing else of theirs.

declare class TextEncoder {
  encode(text: string): Uint8Array<ArrayBuffer>
}

declare class TextDecoder {
  constructor(encoding?: string, options?: { fatal?: boolean })
  decode(bytes: Uint8Array): string
}

declare function structuredClone<T>(value: T): T

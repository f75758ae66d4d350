declare module 'gltf-validator' {
  interface Message {
    code: string
    message: string
    /** 0 is an error, 1 a warning, and the rest are only for information. */
    severity: number
    pointer?: string
  }

  const validator: {
    validateBytes: (
      bytes: Uint8Array,
      options: { maxIssues: number; ignoredIssues: string[]; writeTimestamp: boolean },
    ) => Promise<{ issues: { messages: Message[] } }>
  }
  export default validator
}

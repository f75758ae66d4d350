declare const crypto: { subtle?: { digest: (name: string, bytes: Uint8Array) => Promise<ArrayBuffer> } }

/** In lower-case hex. */
export async function sha256(bytes: Uint8Array): Promise<string> {
  // A page served over plain HTTP has no `subtle`.
  const digest = crypto.subtle
    ? new Uint8Array(await crypto.subtle.digest('SHA-256', bytes))
    : (await import('@noble/hashes/sha2.js')).sha256(bytes)
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('')
}

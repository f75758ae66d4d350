import { readFile } from 'node:fs/promises'
import { getMimeType } from 'hono/utils/mime'
import { fileError } from '../files/file-error.ts'

export async function fileResponse(file: string): Promise<Response> {
  try {
    const headers = { 'content-type': getMimeType(file.toLowerCase()) ?? 'application/octet-stream' }
    return new Response(await readFile(file), { headers })
  } catch (error) {
    return Response.json({ message: fileError(file, 'read', error).message }, { status: 404 })
  }
}

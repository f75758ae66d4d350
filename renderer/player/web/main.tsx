import '../../ui/tokens.css'
import { createRoot } from 'react-dom/client'
import { PackagePlayer, type PlayerHost } from './package-player.tsx'
import { browserStore, hostedStore } from './store.ts'

const PACKAGE = 'level.zip'
const UPDATED = 'The game may have been updated. Reload the page to go on from your saved game.'

/** `advice` is for a file that the host does not have. */
async function download(
  file: string,
  { cache, advice }: { cache: RequestCache; advice: string },
  onBytes: (arrived: number, total: number) => void,
): Promise<Uint8Array> {
  const cutOff = (): never => {
    throw new Error(`${file} could not be fetched. Check your connection.`)
  }
  const { ok, status, headers, body } = await fetch(file, { cache }).catch(cutOff)
  if (!ok) throw new Error(`${file} could not be fetched (status ${status}). ${advice}`)
  let arrived = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, next) {
      onBytes((arrived += piece.length), Number(headers.get('content-length')))
      next.enqueue(piece)
    },
  })
  return new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer().catch(cutOff))
}

const storeAddress = document.querySelector('meta[name=foothold-store]')?.getAttribute('content')
const host: PlayerHost = {
  file: PACKAGE,
  // Its name stays the same from one export to the next, so a kept copy has to be asked about.
  download: (onProgress) =>
    download(PACKAGE, { cache: 'no-cache', advice: 'Upload the whole folder.' }, (arrived, total) => {
      if (total > 0) onProgress(Math.min(1, arrived / total))
    }),
  fetchPart: (file, onBytes) => download(file, { cache: 'default', advice: UPDATED }, onBytes),
  store: storeAddress ? await hostedStore(storeAddress) : browserStore(),
  onLoaded: (name) => (document.title = name),
}
createRoot(document.getElementById('root') ?? document.body).render(<PackagePlayer host={host} />)

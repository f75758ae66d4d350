import '../../ui/tokens.css'
import { createRoot } from 'react-dom/client'
import { PackagePlayer, type PlayerHost } from './package-player.tsx'
import { browserStore, hostedStore } from './store.ts'

const PACKAGE = 'level.zip'

async function download(onProgress: (fraction: number) => void): Promise<Uint8Array> {
  // Its name stays the same from one export to the next, so a kept copy has to be asked about.
  const { ok, status, headers, body } = await fetch(PACKAGE, { cache: 'no-cache' })
  if (!ok) throw new Error(`${PACKAGE} could not be fetched (status ${status}). Upload the whole folder.`)
  const total = Number(headers.get('content-length'))
  let arrived = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, next) {
      if (total > 0) onProgress(Math.min(1, (arrived += piece.length) / total))
      next.enqueue(piece)
    },
  })
  return new Uint8Array(await new Response(body?.pipeThrough(counter)).arrayBuffer())
}

const storeAddress = document.querySelector('meta[name=foothold-store]')?.getAttribute('content')
const host: PlayerHost = {
  file: PACKAGE,
  download,
  store: storeAddress ? await hostedStore(storeAddress) : browserStore(),
  onLoaded: (name) => (document.title = name),
}
createRoot(document.getElementById('root') ?? document.body).render(<PackagePlayer host={host} />)

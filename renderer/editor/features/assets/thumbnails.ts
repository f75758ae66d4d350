import pLimit from 'p-limit'
import { disposeModel, loadModel } from '../../../scene/load-model.ts'
import { visualUrl } from '../../backend/assets.ts'
import { photograph } from './studio.ts'

const SIZE = 128
const MOST_KEPT = 2000

const thumbnails = new Map<string, Promise<string>>()
const inTurn = pLimit(1)

/** A picture of an imported asset, as an address for an `img`. They are taken one at a time. */
export function thumbnailOf(key: string): Promise<string> {
  if (thumbnails.size > MOST_KEPT) thumbnails.clear()
  const thumbnail = thumbnails.get(key) ?? inTurn(() => takePicture(key))
  thumbnails.set(key, thumbnail)
  thumbnail.catch(() => thumbnails.delete(key))
  return thumbnail
}

async function takePicture(key: string): Promise<string> {
  const { scene } = await loadModel(visualUrl(key))
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE })
  photograph(scene, canvas, { yaw: 32, pitch: -28 })
  disposeModel(scene)
  return canvas.toDataURL()
}

import { parentPort, workerData } from 'node:worker_threads'
import { Expander } from '../../core/check/explore/expander.ts'
import { Scout } from '../../core/check/explore/scout.ts'
import { Stage } from '../../core/play/stage.ts'
import { takeShare, type WorkerSetup, type WorkOrder } from './crew.ts'

const { baked, zoneKinds } = workerData as WorkerSetup
const expander = new Expander(new Scout(new Stage(baked), zoneKinds), zoneKinds)

parentPort?.on('message', (order: WorkOrder) => parentPort?.postMessage(takeShare(order, expander)))
parentPort?.postMessage('ready')

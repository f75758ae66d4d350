import { parentPort, workerData } from 'node:worker_threads'
import { Expander } from '../../core/check/ground/expander.ts'
import type { BakedLevel } from '../../core/play/baked.ts'
import { Stage } from '../../core/play/stage.ts'
import { takeShare, type WorkOrder } from './thread-pool.ts'

const expander = new Expander(new Stage(workerData as BakedLevel))

parentPort?.on('message', (order: WorkOrder) => parentPort?.postMessage(takeShare(order, expander)))
parentPort?.postMessage('ready')

import { messageOf } from '../../core/level/input-error.ts'
import type { Reply, Request } from './protocol.ts'
import { Session } from './session.ts'

const session = new Session()
const reply = (message: Reply): void => postMessage(message)

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  session.answer(data).then(
    (report) => reply({ report }),
    (error: unknown) => reply({ failure: messageOf(error) }),
  )
})

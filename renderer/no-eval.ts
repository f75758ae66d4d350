import { config } from 'zod'

// Otherwise zod tries `new Function` when the first schema is made, which the page's policy forbids.
config({ jitless: true })

import { z } from 'zod'

// zod probes for `eval` as a schema is made, which the page's policy reports as a violation.
// So a page or worker imports this before anything else.
z.config({ jitless: true })

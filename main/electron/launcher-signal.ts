/** Printed for the command line, which otherwise falls back to the browser host. */
export const STARTED_LINE = 'Foothold has started.'

/** A script asked for something wrong. The script gets it as an error, at its own line. */
export class Refusal extends Error {}

export function quoted(value: unknown): string {
  return (JSON.stringify(value) ?? 'undefined').slice(0, 100)
}

import { Overview } from '../findings/overview.ts'
import type { Searched } from '../findings/results.ts'
import type { Inquiry } from '../inquiry.ts'
import { Relearnt } from '../puzzle/knowledge.ts'
import type { Entry } from '../puzzle/situations.ts'
import { Contexts } from './contexts.ts'
import { Product } from './product.ts'
import type { Liveness } from './sharing.ts'

/** Searches each level from every way in that the levels before it give, until there is no new one. It may throw `Relearnt`. */
export async function surveyGame(
  paths: readonly string[],
  inquiries: readonly Inquiry[],
  liveness: Liveness,
): Promise<Overview> {
  const levels = inquiries.map(({ knowledge }) => knowledge)
  liveness.shareAmong(levels)
  const product = new Product(new Contexts(paths, levels, liveness), paths.length)
  const searched: (Searched | undefined)[] = []
  for (let next = product.next; next; next = product.next) {
    const { level, entries } = next
    const { own } = (searched[level] = await searchUntilLearnt(inquiries[level], entries))
    if (liveness.shareAmong(levels) || !product.extend(level, own)) throw new Relearnt()
  }
  if (product.isOverflowed && inquiries.filter((inquiry) => inquiry.reduce()).length > 0) throw new Relearnt()

  const all: Searched[] = []
  for (const [level, inquiry] of inquiries.entries()) all.push(searched[level] ?? (await inquiry.search([])))
  if (product.isOverflowed) all[0] = { ...all[0], limit: 'game' }
  return new Overview(all, product.graphs(all.map(({ own }) => own)))
}

/** What one level learns seldom matters to the others, so their part of the graph is kept. */
async function searchUntilLearnt(inquiry: Inquiry, entries: Entry[]): Promise<Searched> {
  for (;;) {
    try {
      return await inquiry.search(entries)
    } catch (error) {
      if (!(error instanceof Relearnt)) throw error
    }
  }
}

/** Letters shine a little, so that a clue can be made out in a dim room. */
export const LETTER_GLOW = 0.25

/** From one line to the next, in ems. */
const LEADING = 1.2
/** From the middle of a line down to its baseline, in ems. */
const DROP = 0.36
const HALVINGS = 14

export interface Typeset {
  /** The size of the font. */
  em: number
  /** Each is centred. Its baseline is measured down from the middle of the rectangle. */
  lines: { text: string; baseline: number }[]
}

/** Scripts that put no spaces between words, and so may break anywhere. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u

/** Sets text as large as fits in a rectangle, breaking lines between words. `measure` gives a width in ems. */
export function typeset(
  { text, width, height }: { text: string; width: number; height: number },
  measure: (text: string) => number,
): Typeset {
  const paragraphs = text
    .trim()
    .split(/\r\n?|\n/)
    .map((paragraph) =>
      wordsIn(paragraph).map((word) => ({ word, spaced: measure(word), bare: measure(word.trimEnd()) })),
    )
  function linesAt(em: number): string[] {
    return paragraphs.flatMap((words) => {
      const lines = ['']
      let used = 0
      for (const { word, spaced, bare } of words) {
        if (used > 0 && (used + bare) * em > width) {
          lines.push('')
          used = 0
        }
        lines[lines.length - 1] += word
        used += spaced
      }
      return lines
    })
  }
  const longest = Math.max(0, ...paragraphs.flat().map(({ bare }) => bare))
  let [fits, tooLarge] = [0, Math.min(height / LEADING / paragraphs.length, width / longest)]
  for (let step = 0; step < HALVINGS; step++) {
    const em = (fits + tooLarge) / 2
    if (linesAt(em).length * LEADING * em <= height) fits = em
    else tooLarge = em
  }
  const lines = linesAt(fits)
  return {
    em: fits,
    lines: lines.map((line, row) => ({
      text: line.trim(),
      baseline: ((row - (lines.length - 1) / 2) * LEADING + DROP) * fits,
    })),
  }
}

/** Each keeps the spaces that follow it. */
function wordsIn(paragraph: string): string[] {
  const words = paragraph.replace(/\t/g, ' ').match(/[^ ]+ */g) ?? []
  return words.flatMap((word) =>
    UNSPACED.test(word) ? Array.from(new Intl.Segmenter('en').segment(word), ({ segment }) => segment) : word,
  )
}

/** Prints a Markdown table, with numbers to three significant figures. */
export function printTable(headings: string[], rows: (string | number)[][]): void {
  const cells = [headings, ...rows.map((row) => row.map(format))]
  const widths = headings.map((_, column) => Math.max(...cells.map((row) => row[column].length)))
  cells.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  )
  for (const row of cells)
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
  console.log()
}

function format(cell: string | number): string {
  if (typeof cell === 'string') return cell
  return cell.toLocaleString(
    'en-GB',
    Math.abs(cell) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  )
}

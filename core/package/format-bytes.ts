/** Such as "812 B", "14 kB" or "3.2 MB". */
export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`
  const [amount, unit] = bytes < 999_500 ? [bytes / 1000, 'kB'] : [bytes / 1e6, 'MB']
  return `${amount.toFixed(amount < 9.95 ? 1 : 0)} ${unit}`
}

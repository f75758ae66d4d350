import jsep from 'jsep'

export interface NumberLimits {
  min?: number
  max?: number
  whole?: boolean
  /** It may be typed after the number. */
  unit?: string
}

const SPELLINGS: Partial<Record<string, string>> = { ',': '.', '−': '-', '×': '*', '÷': '/' }

const OPERATORS: Partial<Record<string, (a: number, b: number) => number>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
}

/** A number, with a point or a comma, or a sum such as `(2 + 1) / 4`. Or else why it will not do. */
export function readNumber(
  text: string,
  { min = -Infinity, max = Infinity, whole, unit = '' }: NumberLimits = {},
): { value: number } | { fault: string } {
  const typed = text.trim()
  const sum = typed.endsWith(unit) ? typed.slice(0, typed.length - unit.length) : typed
  const value = rounded(workOut([...sum].map((sign) => SPELLINGS[sign] ?? sign).join('')), 6)
  if (!Number.isFinite(value)) return { fault: `“${typed}” is not a number, or a sum such as 2*3.` }
  if (whole && !Number.isInteger(value)) return { fault: `${value} is not a whole number.` }
  if (value < min) return { fault: `${value} is too small. The least is ${min}.` }
  return value > max ? { fault: `${value} is too large. The most is ${max}.` } : { value }
}

/** Never -0. */
export function rounded(value: number, places: number): number {
  return Number(value.toFixed(places)) + 0
}

function workOut(sum: string): number {
  try {
    return valueOf(jsep(sum))
  } catch {
    return NaN
  }
}

function valueOf(expression: jsep.Expression): number {
  const node = expression as jsep.CoreExpression
  if (node.type === 'Literal') return typeof node.value === 'number' ? node.value : NaN
  if (node.type === 'BinaryExpression')
    return OPERATORS[node.operator]?.(valueOf(node.left), valueOf(node.right)) ?? NaN
  if (node.type === 'UnaryExpression') return OPERATORS[node.operator]?.(0, valueOf(node.argument)) ?? NaN
  return NaN
}

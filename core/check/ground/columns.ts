type Column = Float64Array | Float32Array | Int32Array | Uint16Array | Uint8Array
type Schema = Record<string, new (length: number) => Column>

/** A table with a typed array for each field. It holds millions of rows, and passes cheaply between threads. */
export type Columns<S extends Schema> = { [Field in keyof S]: InstanceType<S[Field]> }

export function columnsOf<S extends Schema>(schema: S, rows: number): Columns<S> {
  return Object.fromEntries(
    Object.entries(schema).map(([field, Type]) => [field, new Type(rows)]),
  ) as Columns<S>
}

export function resizedColumns<C extends Record<string, Column>>(columns: C, rows: number): C {
  return Object.fromEntries(
    Object.entries(columns).map(([field, column]) => [field, resized(column, rows)]),
  ) as C
}

export function resized<T extends Column>(column: T, length: number): T {
  if (length <= column.length) return column.slice(0, length) as T
  const larger = new (column.constructor as new (length: number) => T)(length)
  larger.set(column)
  return larger
}

/** One line for each row, as it is read. A row for which `shape` gives null is left out. */
export async function* jsonLines<T>(
  rows: AsyncIterable<T> | Iterable<T>,
  shape: (row: T) => object | null,
): AsyncGenerator<string> {
  for await (const row of rows) {
    const value = shape(row);
    if (value) yield `${JSON.stringify(value)}\n`;
  }
}

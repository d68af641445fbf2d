/**
 * JSON for a field of a `json_to_recordset` row, to be cast with `::json`. Nested as it is, an escaped NUL in it would
 * fail the whole statement.
 */
export function nestedJson(value: unknown): string | null {
  return value === undefined || value === null ? null : JSON.stringify(value);
}

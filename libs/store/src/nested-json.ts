/**
 * JSON as a string, for a field of a `json_to_recordset` row, to be cast with `::json`. If the value were passed as an
 * object, PostgreSQL would parse it, and an escaped NUL in it would fail the whole statement.
 */
export function nestedJson(value: unknown): string | null {
  return value === undefined || value === null ? null : JSON.stringify(value);
}

/** JSON that PostgreSQL's JSON functions can read: they refuse a NUL, and half of a surrogate pair. */
export function storableJson(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    typeof part === 'string' && /[\0\p{Cs}]/u.test(part) ? part.replace(/[\0\p{Cs}]/gu, '\ufffd') : part,
  );
}

/** The same for a value that TypeORM will write. */
export const storable = (value: object): object => JSON.parse(storableJson(value)) as object;

/** TypeORM's types take a nested value for a relation, and fail on one as deep as a plan. */
export const asJson = (value: object): object => value;

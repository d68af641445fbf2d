import type { InputFile } from '@tutorgauge/domain';
import { checkId, errorAt, withoutPointZero, type Place } from '@tutorgauge/readers';
import { z } from 'zod';

const MAX_ID_LENGTH = 200;

export const QUESTION_ID_SPELLINGS = ['question_id', 'qid', 'problem_id', 'item_id', 'exercise_id', 'content_id'];

export const Id = z.union([z.string().trim(), z.int()], 'should be text or a whole number').transform(String);

const PLAIN_ID = /^[\w-]+$/;

/**
 * One spelling for an id: pandas writes 11 as `11.0`, and an accent has two encodings. A message leaves the id out,
 * since it may be a child's name.
 */
export function requireId(file: InputFile, place: Place | undefined, whose: string, id: string): string {
  if (!id) throw errorAt(file, place, `the ${whose} id is empty. Fill it in, or remove the row.`);
  if (id.length > MAX_ID_LENGTH) {
    throw errorAt(file, place, `the ${whose} id is longer than the limit of ${MAX_ID_LENGTH} characters. Shorten it.`);
  }
  if (PLAIN_ID.test(id)) return id;
  checkId(file, place, `${whose} id`, id);
  if (/\p{Cc}/u.test(id)) {
    throw errorAt(file, place, `the ${whose} id holds a line break, a tab or another control character. Remove it.`);
  }
  return withoutPointZero(plainSpelling(id));
}

export function plainSpelling(text: string): string {
  return text.normalize('NFC').replace(/\s+/g, ' ');
}

/** By code unit, so that the order is the same in every locale. */
export function compareIds(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** A copy to keep. A string that was cut or joined holds on to all that it was made from, such as a piece of a file. */
export function compact(id: string): string {
  return Buffer.from(id).toString();
}

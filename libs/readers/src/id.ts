import type { InputFile } from '@tutorgauge/domain';
import { errorAt, type Place } from './place';

/** pandas writes 11 as `11.0` in a column that has a blank. */
export const withoutPointZero = (id: string): string => id.replace(/^(\d+)\.0$/, '$1');

/** `name` is such as `student id`. A message leaves the id itself out, since it may be a child's name. */
export function checkId(file: InputFile, place: Place | undefined, name: string, id: string): void {
  if (id.includes('\0')) throw errorAt(file, place, `there is a NUL character in the ${name}. Remove it.`);
  if (!/^\d(?:[.,]\d+)?E\+\d\d$/i.test(id)) return;
  const problem = `the ${name} is a number that a spreadsheet has rounded, like 1.23457E+11, so different ids may look alike`;
  throw errorAt(file, place, `${problem}. Export it again, with the column as text.`);
}

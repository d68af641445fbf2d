import type { ModelSpan } from '@tutorgauge/domain';
import { ADDRESS_RECOGNISERS } from './details/addresses';
import { DATE_RECOGNISERS } from './details/dates';
import { NUMBER_RECOGNISERS } from './details/long-numbers';
import { namedPlace } from './details/named-place';
import { ONLINE_RECOGNISERS } from './details/online';
import { SCHOOL_RECOGNISERS } from './details/schools';
import type { Lesson } from './lesson';
import { caselessName } from './names/caseless-names';
import { resolveNames } from './names/resolver';
import { spelledName } from './names/spelled-names';
import { forEachPaced } from './pacing';
import type { Passage } from './passage';
import type { Recogniser } from './rule';
import { type Find, merged } from './span';

export const RECOGNISERS: Recogniser[] = [
  ...ONLINE_RECOGNISERS,
  ...DATE_RECOGNISERS,
  ...NUMBER_RECOGNISERS,
  ...SCHOOL_RECOGNISERS,
  ...ADDRESS_RECOGNISERS,
  namedPlace,
  caselessName,
  spelledName,
];

/** Most turns fail every hint, and one search for all is quicker than one for each. */
const ANY_HINT = new RegExp(RECOGNISERS.flatMap(({ hint }) => hint?.source ?? []).join('|'));

export interface Recognised {
  /** Each passage's finds are in order and do not overlap. */
  finds: Map<Passage, Find[]>;
  /** The keys of the words that follow another name. */
  surnames: ReadonlySet<string>;
}

/** Finds everything personal in a lesson: first what has a shape of its own, then the names in the text between. */
export async function recognise(lesson: Lesson, modelSpans: ReadonlyMap<string, ModelSpan[]>): Promise<Recognised> {
  const recognisers = RECOGNISERS.filter(lesson.uses);
  const unhinted = recognisers.filter(({ hint }) => !hint);
  const finds = new Map<Passage, Find[]>();
  await forEachPaced(lesson.passages, (passage) => {
    const found: Find[] = [];
    const lower = passage.text.toLowerCase();
    for (const { name, hint, find } of ANY_HINT.test(lower) ? recognisers : unhinted) {
      if (hint && !hint.test(lower)) continue;
      for (const each of find(passage, lesson)) found.push({ ...each, rule: name });
    }
    if (found.length > 0) finds.set(passage, merged(found));
  });
  const { names, surnames } = await resolveNames(lesson, finds, modelSpans);
  for (const [passage, found] of names) finds.set(passage, merged([...(finds.get(passage) ?? []), ...found]));
  return { finds, surnames };
}

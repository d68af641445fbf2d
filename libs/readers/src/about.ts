import { flatten, keyFinder, readCell, spellings, toText, type Fail, type Fields } from './fields';
import { TIME_COLUMNS } from './message';

export const ABOUT_COLUMNS = {
  transcript_id: spellings('transcript_id conversation_id conv_id session_id dialogue_id dialog_id chat_id thread_id'),
  lesson_id: spellings('lesson_id meeting_id obs_id'),
  /** These tell a table's rows apart, but a record's `lesson` may be a topic that many conversations share. */
  lesson: spellings('transcript conversation session dialogue lesson file_name file'),
  id: spellings('id uuid'),
  ...TIME_COLUMNS,
  session_id: spellings('session_id'),
  tutor_id: spellings('teacher_id tutor_id'),
  student_id: spellings('learner_id pupil_id student_id'),
  user_id: spellings('user_id uid end_user_id'),
  primary_language: spellings('language'),
  answer: spellings('correct_answer expected_answer answer ground_truth ground_truth_solution'),
};

/** What a record says of its conversation, beside the words. */
export interface About {
  cells: { [Name in keyof typeof ABOUT_COLUMNS]?: string };
  /** The values that are not blank, by dotted path, without the conversation's id, time, student and answer. */
  fields: [path: string, value: string][];
}

/** Tracing tools keep an application's own ids under `metadata`. */
const findKeys = keyFinder(ABOUT_COLUMNS, (path) =>
  path.replace(
    /^(?:extra\.|request\.)?(?:metadata|meta|session|context)\.(?=\w+(?:id|answer|_at)$|answer$|date$)/i,
    '',
  ),
);

const UNSPOKEN = /^(?:system|system_?(?:prompt|instructions?|message)|instructions|reasoning(?:_content)?|thinking)$/i;

/** `spoken` are the keys that hold the words. */
export function readAbout(record: Fields, spoken: (string | undefined)[], fail: Fail): About {
  const flat = flatten(record, (key) => spoken.includes(key) || UNSPOKEN.test(key));
  const keys = findKeys(flat);
  const cells: Record<string, string> = {};
  for (const [name, key] of Object.entries(keys)) cells[name] = readCell(flat, key, fail);
  const used = [keys.transcript_id, keys.id, keys.start ?? keys.date, keys.student_id, keys.user_id, keys.answer];
  const fields: About['fields'] = [];
  for (const path in flat) {
    const value = used.includes(path) ? '' : toText(flat[path]);
    if (value) fields.push([path, value]);
  }
  return { cells, fields };
}

/** The fields that have one value wherever they are filled in. */
export function keepConstant(all: About[]): Record<string, string> {
  const values = new Map<string, string | null>();
  for (const { fields } of all) {
    for (const [path, value] of fields) values.set(path, values.has(path) && values.get(path) !== value ? null : value);
  }
  return Object.fromEntries([...values].filter((entry): entry is [string, string] => entry[1] !== null));
}

import type { InputFile } from '@tutorgauge/domain';
import { keepConstant, type About } from './about';
import { orderShownBy, type DateOrder } from './dates';
import { withoutPointZero } from './id';
import { LIMITS } from './limits';
import { readEntries, type Entry } from './log-entries';
import { toSpeeches } from './log-speeches';
import { errorAt } from './place';
import { roleOfLabel, type TutorTest } from './roles';
import { buildTranscript, type Reading } from './speech';
import { checkTurnCount } from './transcript-limits';
import { Clock } from './time';

/** A column headed just `id` may number the rows. It names transcripts only if neighbouring rows share a value. */
async function groupsById(file: InputFile, isNamedTutor: TutorTest): Promise<boolean> {
  let [previous, count] = ['', 0];
  for await (const entries of readEntries(file, isNamedTutor)) {
    for (const { kind, about } of entries) {
      const { id } = about.cells;
      if (kind !== 'turn' || findRowId(about) !== undefined || id === undefined || ++count > 1000) return false;
      if (id && id === previous) return true;
      previous = id;
    }
  }
  return false;
}

const findRowId = ({ cells }: About): string | undefined => cells.transcript_id ?? cells.lesson_id ?? cells.lesson;

/** Gives each entry of one pass the id of its transcript, or undefined for a blank row. */
function idFinder(fileId: string, byId: boolean): (entry: Entry) => string | undefined {
  let count = 0;
  return (entry) => {
    const { kind, part, about } = entry;
    if (kind !== 'turn') {
      const { transcript_id, id, lesson_id } = about.cells;
      count++;
      return transcript_id || id || lesson_id || (count === 1 ? fileId : `${fileId}/${count}`);
    }
    const id = (byId ? about.cells.id : findRowId(about)) ?? (part === undefined ? fileId : `${fileId}/${part}`);
    if (id === '' && entry.read().flat().length > 0) {
      throw entry.fail('this row has no transcript id. Fill it in, or delete the row.');
    }
    return id || undefined;
  };
}

function readConversation(
  file: InputFile,
  id: string,
  entries: Entry[],
  isNamedTutor: TutorTest,
  order: DateOrder | undefined,
): Reading {
  const abouts = entries.map(({ about }) => about);
  const given = (name: keyof About['cells']): string | null =>
    abouts.find(({ cells }) => cells[name])?.cells[name] ?? null;
  const clock = new Clock(
    order,
    abouts.flatMap(({ cells }) => cells.start || cells.date || []),
  );
  const { speeches, messages } = toSpeeches(entries, clock);
  const transcript = buildTranscript(file, id, speeches, isNamedTutor);
  // In a row of a turn, `user_id` is the sender's, who may be the tutor.
  const students = new Set(transcript.turns.filter(({ role }) => role === 'Student').map(({ speaker }) => speaker));
  const senders = messages
    .filter(({ speaker = '', cells }) => cells.user_id && (students.has(speaker) || roleOfLabel(speaker) === 'Student'))
    .map(({ cells }) => cells.user_id!);
  const named = abouts.flatMap(({ cells }) => cells.student_id || []);
  const studentIds = [...new Set((named.length > 0 ? named : senders).map(withoutPointZero))];
  const answers = new Set(abouts.map(({ cells }) => cells.answer).filter(Boolean));
  const student = given('student_id') ?? (entries[0]?.kind === 'turn' ? null : given('user_id')) ?? senders[0];
  transcript.session = {
    session_id: given('session_id'),
    tutor_id: given('tutor_id'),
    student_id: student === undefined ? null : withoutPointZero(student),
    primary_language: given('primary_language'),
  };
  return {
    transcript,
    ...(studentIds.length > 1 && { studentIds }),
    started: clock.findStart([...abouts, ...messages].map(({ cells }) => cells)),
    answer: answers.size === 1 ? given('answer') : null,
    ...(answers.size > 1 && { answersDiffer: true }),
    fields: keepConstant(abouts),
  };
}

/**
 * The transcripts of a table or a JSON log, in the order of their first rows. One pass counts each transcript's rows,
 * so that the second can let it go at its last row: memory holds only the transcripts whose rows are interleaved.
 */
export async function* readLogTranscripts(
  file: InputFile,
  fileId: string,
  isNamedTutor: TutorTest,
  order: DateOrder | undefined,
): AsyncGenerator<Reading> {
  const byId = await groupsById(file, isNamedTutor);
  const counts = new Map<string, number>();
  let findId = idFinder(fileId, byId);
  for await (const entries of readEntries(file, isNamedTutor)) {
    for (const entry of entries) {
      const id = findId(entry);
      if (id === undefined) continue;
      order ??= orderShownBy(entry.about.cells.start ?? '') ?? orderShownBy(entry.about.cells.date ?? '');
      const count = (counts.get(id) ?? 0) + 1;
      checkTurnCount(file, count);
      // A cell that is kept would keep the piece of the file that it was cut from.
      checkTranscriptCount(file, counts.set(count === 1 ? Buffer.from(id).toString() : id, count).size);
    }
  }
  const open = new Map<string, Entry[]>();
  const waiting = counts.entries();
  let next = waiting.next().value;
  findId = idFinder(fileId, byId);
  for await (const entries of readEntries(file, isNamedTutor)) {
    for (const entry of entries) {
      const id = findId(entry);
      if (id === undefined) continue;
      if (!open.get(id)?.push(entry)) open.set(id, [entry]);
      while (next && open.get(next[0])?.length === next[1]) {
        yield readConversation(file, next[0], open.get(next[0]) ?? [], isNamedTutor, order);
        open.delete(next[0]);
        next = waiting.next().value;
      }
    }
  }
}

export function checkTranscriptCount(file: InputFile, count: number): void {
  if (count <= LIMITS.transcripts) return;
  const limit = LIMITS.transcripts.toLocaleString('en');
  throw errorAt(file, undefined, `it goes past the limit of ${limit} transcripts. Make several datasets.`);
}

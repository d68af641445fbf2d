import type { InputFile, Transcript } from '@tutorgauge/domain';
import { parseInteger } from './cell';
import { LIMITS } from './limits';
import { errorAt, quoted } from './place';
import { roleOfLabel, type TutorTest } from './roles';
import { checkTurnCount, isEvent, buildTranscript, type Speech } from './speech';
import { readTable, type TableRow } from './table';
import { computeOffset, parseTime } from './time';

const spellings = (list: string): string[] => list.split(' ');

/**
 * Columns are matched in this order. So a `dialogue` column is read as the text, or as the transcript's id if another
 * column holds the text.
 */
export const TURN_COLUMNS = {
  text: {
    spellings: spellings(
      'text utterance sentence content message message_text utterance_text dialogue dialog speech transcription transcript body line',
    ),
    required: true,
  },
  speaker: {
    spellings: spellings(
      'speaker speaker_name speaker_label author sender participant who from name role speaker_role speaker_type speaker_id user',
    ),
    required: true,
  },
  role: { spellings: spellings('role speaker_role speaker_type') },
  transcript_id: {
    spellings: spellings(
      'transcript_id conversation_id conv_id session_id dialogue_id dialog_id chat_id lesson_id meeting_id obs_id transcript conversation session dialogue lesson file_name file',
    ),
  },
  id: { spellings: [] },
  turn: {
    spellings: spellings(
      'turn_number turn turn_no turn_num turn_index turn_idx turn_id sequence_id sequence seq utterance_number line_number line order',
    ),
  },
  start: { spellings: spellings('start_seconds start start_time begin timestamp time time_stamp') },
  end: { spellings: spellings('end_seconds end end_time stop') },
  session_id: { spellings: [] },
  tutor_id: { spellings: ['teacher_id'] },
  student_id: { spellings: ['learner_id', 'pupil_id'] },
  primary_language: { spellings: ['language'] },
} as const;

type Row = TableRow<typeof TURN_COLUMNS>;

const isBlank = ({ cells }: Row): boolean => !cells.text && !cells.speaker && !cells.role;

/** A column headed just `id` may number the rows. It names transcripts only if neighbouring rows share a value. */
async function groupsById(file: InputFile): Promise<boolean> {
  let [previous, count] = ['', 0];
  for await (const { cells } of readTable(file, TURN_COLUMNS)) {
    if (cells.transcript_id !== undefined || cells.id === undefined || ++count > 1000) break;
    if (cells.id && cells.id === previous) return true;
    previous = cells.id;
  }
  return false;
}

function readTurnNumber(file: InputFile, row: Row): number | undefined {
  const number = parseInteger(row.cells.turn);
  if (number !== undefined || !row.cells.turn) return number;
  throw errorAt(
    file,
    row,
    `the turn ${quoted([row.cells.turn])} is not a whole number. Mend it, or rename the column.`,
  );
}

function toSpeeches(file: InputFile, rows: Row[]): Speech[] {
  const numbered = rows.map((row) => ({ row, number: readTurnNumber(file, row) }));
  const seen = new Set<number>();
  for (const [at, { row, number }] of numbered.entries()) {
    if (number === undefined) continue;
    // Neighbours may share a number: the sentences of one turn, or a screen event and the turn after it.
    if (seen.has(number) && number !== (numbered[at - 1]?.number ?? number)) {
      throw errorAt(
        file,
        row,
        `turn ${number} comes twice. If a new transcript starts here, give it its own transcript_id.`,
      );
    }
    seen.add(number);
  }
  if (numbered.every(({ number }) => number !== undefined)) numbered.sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
  const first = numbered.map(({ row }) => parseTime(row.cells.start)).find((time) => time?.dated);
  return numbered.map(({ row, number }, at) => {
    const { text, role, start, end } = row.cells;
    const speaker = row.cells.speaker || role || '';
    if (!speaker && !/^(\[.*\]|\(.*\))$/s.test(text) && !isEvent(text)) {
      throw errorAt(file, row, 'this row has text but no speaker. Fill in the speaker, or delete the row.');
    }
    const sharesNumber = number !== undefined && [at - 1, at + 1].some((other) => numbered[other]?.number === number);
    const spoken = !/^system$/i.test(speaker) && !(sharesNumber && isEvent(text));
    return {
      speaker: spoken ? speaker : '',
      role: spoken && role ? roleOfLabel(role) : undefined,
      text,
      number,
      start: computeOffset(parseTime(start), first),
      end: computeOffset(parseTime(end), first),
    };
  });
}

function transcriptOfRows(file: InputFile, id: string, rows: Row[], isNamedTutor: TutorTest): Transcript {
  const given = (name: keyof Transcript['session']): string | null =>
    rows.find(({ cells }) => cells[name])?.cells[name] ?? null;
  return {
    ...buildTranscript(file, id, toSpeeches(file, rows), isNamedTutor),
    session: {
      session_id: given('session_id'),
      tutor_id: given('tutor_id'),
      student_id: given('student_id'),
      primary_language: given('primary_language'),
    },
  };
}

/**
 * A table's transcripts, in the order of their first rows. One pass counts each transcript's rows, so that the second
 * can let it go at its last row: memory holds only the transcripts whose rows are interleaved.
 */
export async function* readTableTranscripts(
  file: InputFile,
  fileId: string,
  isNamedTutor: TutorTest,
): AsyncGenerator<Transcript> {
  const column = (await groupsById(file)) ? 'id' : 'transcript_id';
  const getTranscriptId = (row: Row): string => {
    const part = row.sheet ?? (row.wrapper === 1 ? undefined : row.wrapper);
    const id = row.cells[column] ?? (part === undefined ? fileId : `${fileId}/${part}`);
    if (id === '') throw errorAt(file, row, 'this row has no transcript id. Fill it in, or delete the row.');
    return id;
  };
  const counts = new Map<string, number>();
  for await (const row of readTable(file, TURN_COLUMNS)) {
    if (isBlank(row)) continue;
    const id = getTranscriptId(row);
    const count = (counts.get(id) ?? 0) + 1;
    checkTurnCount(file, count);
    checkTranscriptCount(file, counts.set(id, count).size);
  }
  const open = new Map<string, Row[]>();
  const order = counts.entries();
  let next = order.next().value;
  for await (const row of readTable(file, TURN_COLUMNS)) {
    if (isBlank(row)) continue;
    const rows = open.get(getTranscriptId(row)) ?? [];
    open.set(getTranscriptId(row), rows);
    rows.push(row);
    while (next && open.get(next[0])?.length === next[1]) {
      yield transcriptOfRows(file, next[0], open.get(next[0]) ?? [], isNamedTutor);
      open.delete(next[0]);
      next = order.next().value;
    }
  }
}

export function checkTranscriptCount(file: InputFile, count: number): void {
  if (count <= LIMITS.transcripts) return;
  const limit = LIMITS.transcripts.toLocaleString('en');
  throw errorAt(file, undefined, `it goes past the limit of ${limit} transcripts. Make several datasets.`);
}

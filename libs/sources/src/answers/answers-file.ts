import { InputError, type InputFile } from '@tutorgauge/domain';
import {
  type Cells,
  checkTextLength,
  errorAt,
  peek,
  type Place,
  readFields,
  readJsonLines,
  readTable,
  parseBoolean,
  type DateOrder,
  orderShownBy,
  type ParsedTime,
  timeParser,
} from '@tutorgauge/readers';
import { z } from 'zod';
import { Id, requireId, QUESTION_ID_SPELLINGS } from './id';
import { Log } from './log';

const COLUMNS = {
  student_id: {
    spellings: [
      'student_id',
      'uid',
      'user_id',
      'learner_id',
      'pupil_id',
      'anon_student_id',
      'student',
      'user',
      'learner',
      'pupil',
    ],
    required: true,
  },
  question_id: {
    spellings: [...QUESTION_ID_SPELLINGS, 'problem_name', 'question', 'problem', 'item', 'questions'],
    required: true,
  },
  // Beside a `correct` column, `response` is what the student wrote.
  response: {
    spellings: [
      'correct',
      'is_correct',
      'answered_correctly',
      'correctness',
      'first_attempt',
      'correct_first_attempt',
      'response',
      'responses',
      'result',
      'outcome',
      'score',
    ],
    required: true,
  },
  timestamp: {
    spellings: [
      'timestamp',
      'timestamps',
      'datetime',
      'answered_at',
      'date_answered',
      'submitted_at',
      'created_at',
      'start_time',
      'first_transaction_time',
      'step_start_time',
      'ts',
      'date',
      'time',
    ],
    required: true,
  },
  time_of_day: { spellings: ['time'] },
  own_answer: {
    spellings: [
      'student_answer',
      'given_answer',
      'answer_given',
      'user_answer',
      'submitted_answer',
      'student_response',
      'answer_text',
      'response',
      'input',
      'answer',
    ],
    // DataShop has an `Input` for each part of an action.
    mayRepeat: true,
  },
  // Rows that differ in one of these are not repeats.
  attempt: {
    spellings: ['transaction_id', 'problem_log_id', 'order_id', 'attempt_id', 'attempt_number', 'attempt_at_step'],
  },
  step_name: { spellings: [] },
  student_response_type: { spellings: [] },
  selectmasks: { spellings: [] },
  is_repeat: { spellings: [] },
} as const;

type Row = Cells<typeof COLUMNS>;

const Sequence = z.looseObject({
  uid: Id,
  sequence: z.array(
    z.looseObject({
      question: Id,
      response: z.union([z.number(), z.boolean(), z.string()], 'should be 1 or 0'),
      timestamp: z.union([z.string(), z.number()], 'should be a time'),
      student_answer: z.string().optional(),
    }),
  ),
});

interface Answer {
  student: string;
  question: string;
  response: string;
  time: string;
  /** Whether `time` is printed as it is spelled. */
  verbatim?: boolean;
  /** What the student wrote or chose. */
  own?: string;
  /** Tells it from another answer of the student's to that question at that time. */
  mark?: string;
  /** Whether `mark` holds the log's own id or number for the try. */
  numbered?: boolean;
  /** A request for a hint, or another action that nobody marked. */
  ungraded?: boolean;
}

/** The values of the fields that are to be kept, as one text, which is empty if none has a value. */
function pickFields(record: Record<string, unknown>, keep: string[]): string {
  const fields = readFields(record);
  const picked = keep.flatMap((path) => (Object.hasOwn(fields, path) ? [[path, fields[path]]] : []));
  return picked.length > 0 ? JSON.stringify(Object.fromEntries(picked)) : '';
}

type Take = (answer: Answer, place: Place, fields: string) => boolean;

/** A row of raw XES3G5M holds parallel lists, padded, in which a question is repeated for each further concept. */
function listedAnswers(file: InputFile, place: Place, row: Row): Answer[] {
  const list = (cell: string | undefined): string[] => (cell ? cell.split(',').map((part) => part.trim()) : []);
  const [questions, responses, times] = [list(row.question_id), list(row.response), list(row.timestamp)];
  const [masks, repeats] = [list(row.selectmasks), list(row.is_repeat)];
  if ([responses, times, masks, repeats].some(({ length }) => length > 0 && length !== questions.length)) {
    throw errorAt(file, place, 'its lists differ in length. Export the row again: a spreadsheet may have cut it.');
  }
  return questions.flatMap((question, at) =>
    masks[at] === '-1' || question === '-1' || repeats[at] === '1'
      ? []
      : {
          student: row.student_id,
          question,
          response: responses[at] ?? '',
          time: times[at] ?? '',
          mark: `${place.line} ${at}`,
        },
  );
}

const UNGRADED = /^(?:(?:initial[ _])?hint(?:[ _](?:request|msg|level[ _]change))?|ungraded|study)$/i;

/** The outcomes in DataShop's logs of Cognitive Tutor. Elsewhere, `error` may be the platform's. */
const OUTCOMES = new Map([
  ['OK', '1'],
  ['BUG', '0'],
  ['ERROR', '0'],
]);

function rowAnswers(file: InputFile, place: Place, row: Row): Answer[] {
  if (row.response.includes(',') && row.question_id.includes(',')) return listedAnswers(file, place, row);
  const apart = row.time_of_day?.includes(':') && !/:|^\d+$/.test(row.timestamp);
  const time = apart ? `${row.timestamp} ${row.time_of_day}` : row.timestamp;
  const { student_id: student, question_id: question, own_answer: own } = row;
  const response = (row.student_response_type && OUTCOMES.get(row.response)) || row.response;
  // DataShop logs every action, and leaves the outcome blank where there is nothing to mark.
  const ungraded = UNGRADED.test(response) || (response === '' && row.student_response_type !== undefined);
  const mark = (row.attempt ?? '') + (row.step_name ?? '') + (own ?? '');
  return [{ student, question, response, time, own, mark, numbered: Boolean(row.attempt), ungraded }];
}

const isSequences = async (file: InputFile): Promise<boolean> => (await peek(file)).keys.includes('sequence');

/** Calls `take` for each answer until it returns true. A callback, because each generator costs seconds at scale. */
async function scan(file: InputFile, take: Take, keep: string[] = []): Promise<void> {
  if (await isSequences(file)) {
    for await (const record of readJsonLines(file, Sequence)) {
      const { uid: student, sequence, ...ofStudent } = record.value;
      // A student's windows overlap, so an answer may come again in another record, though not within one.
      const seen = new Map<string, number>();
      for (const { question, response, timestamp, student_answer: own, ...further } of sequence) {
        const verbatim = typeof timestamp === 'string' && timestamp.includes(':');
        const time = String(timestamp);
        const earlier = seen.get(`${question} ${time}`) ?? 0;
        seen.set(`${question} ${time}`, earlier + 1);
        const mark = earlier ? String(earlier) : '';
        const fields = keep.length > 0 ? pickFields({ ...ofStudent, ...further }, keep) : '';
        if (take({ student, question, response: String(response), time, verbatim, own, mark }, record, fields)) return;
      }
    }
  } else {
    // A dotted path is a column's whole header, or leads into the JSON in a column.
    const headers = [...new Set(keep.flatMap((path) => [path, path.split('.')[0]!]))];
    const columns = Object.fromEntries(headers.map((header) => [`keep ${header}`, { spellings: [header] }]));
    const readKept = (cells: Record<string, string | undefined>): string =>
      pickFields(Object.fromEntries(headers.map((header) => [header, cells[`keep ${header}`]])), keep);
    for await (const row of readTable(file, { ...COLUMNS, ...columns })) {
      const fields = keep.length > 0 ? readKept(row.cells) : '';
      for (const answer of rowAnswers(file, row, row.cells)) if (take(answer, row, fields)) return;
    }
  }
}

const TIME_PROBLEMS: Record<Exclude<ParsedTime, number>, string> = {
  invalid:
    'is not a time from 1980 to 2099. Write it as 2024-03-01T09:30:00, or as seconds or milliseconds since 1970.',
  ambiguous: 'may be day first or month first, and no other date in the file tells. Give --date-order dmy or mdy.',
  conflict: 'has its day and month the other way round from the other dates or --date-order. Use one order throughout.',
};

const quote = (cell: string): string => JSON.stringify(cell.slice(0, 60));

function add(log: Log, file: InputFile, place: Place, answer: Answer, time: ParsedTime): void {
  const student = requireId(file, place, 'student', answer.student);
  const question = requireId(file, place, 'question', answer.question);
  const correct = parseBoolean(answer.response);
  if (correct === undefined) {
    const remedy = 'Write 1 or 0, or remove the row.';
    throw errorAt(file, place, `the response ${quote(answer.response)} is neither right nor wrong. ${remedy}`);
  }
  if (typeof time !== 'number') throw errorAt(file, place, `${quote(answer.time)} ${TIME_PROBLEMS[time]}`);
  checkTextLength(file, place, "the student's answer", answer.own ?? '');
  log.add(student, question, correct, time, answer.verbatim ? answer.time : undefined);
  log.describeLast(answer.own, answer.mark, answer.numbered);
}

/** Stops at a date of unknown order, searches the file for one that tells it, and resumes. */
async function readInto(log: Log, file: InputFile, asked: DateOrder | undefined, keep?: string[]): Promise<void> {
  const start = log.size + log.ungraded;
  let order = asked;
  let parseTime = timeParser(order);
  const decidesDateOrder = (time: string): boolean => {
    if (!order && (order = orderShownBy(time))) parseTime = timeParser(order);
    return order !== undefined;
  };
  const read = async (lastTry: boolean): Promise<boolean> => {
    let done = log.size + log.ungraded - start;
    let stopped = false;
    await scan(
      file,
      (answer, place, fields) => {
        if (done-- > 0) return false;
        decidesDateOrder(answer.time);
        if (answer.ungraded) {
          log.ungraded++;
          return false;
        }
        const time = parseTime(answer.time);
        if (time === 'ambiguous' && !lastTry) return (stopped = true);
        add(log, file, place, answer, time);
        checkTextLength(file, place, 'what --keep names', fields);
        if (fields) log.keepWithLast(fields);
        return false;
      },
      keep,
    );
    return !stopped;
  };
  if (await read(false)) return;
  await scan(file, ({ time }) => decidesDateOrder(time));
  await read(true);
}

/** Reads tables, raw XES3G5M and upstream's sequences. `sequences` is true when every file is of the last kind. */
export async function readAnswers(
  files: InputFile[],
  order?: DateOrder,
  keep?: string[],
): Promise<{ log: Log; sequences: boolean }> {
  const log = new Log();
  for (const file of files) await readInto(log, file, order, keep);
  if (!log.size) throw new InputError('The answers file holds no answer. Add a row for each, under the header.');
  return { log, sequences: (await Promise.all(files.map(isSequences))).every(Boolean) };
}

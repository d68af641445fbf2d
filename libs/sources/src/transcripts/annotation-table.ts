import type { InputFile } from '@tutorgauge/domain';
import { errorAt, readTable, parseInteger, type TableRow } from '@tutorgauge/readers';
import { Label } from './annotation';
import type { RawAnnotation } from './annotation-files';

const optional = (list: string): { spellings: string[] } => ({ spellings: list.split(' ') });
const required = (list: string): { spellings: string[]; required: true } => ({ ...optional(list), required: true });

const COLUMNS = {
  transcript_id: required(
    'transcript_id conversation_id conv_id session_id dialogue_id chat_id lesson_id transcript conversation session lesson file_name file',
  ),
  annotator_id: required(
    'annotator_id annotator annotator_name rater_id rater coder_id coder labeller labeler teacher_id teacher teacher_name expert_id expert reviewer',
  ),
  turn_start: required('turn_start turn_number_start start_turn first_turn from_turn span_start start from'),
  turn_end: required('turn_end turn_number_end end_turn last_turn to_turn span_end end to'),
  cut_turn: required('cut_turn cut cut_point cut_at cut_after'),
  label: optional('label situation_label gold gold_label dimension decision vote'),
  situation: optional('situation situation_text description notes note comment comments'),
  action: optional('action tutor_action'),
  result: optional('result outcome'),
  timestamp: optional('annotation_timestamp timestamp annotated_at created_at date'),
};

/** Without case, spaces or punctuation. */
const LABEL_SPELLINGS: Record<Label, RegExp> = {
  scaffolding: /^(?:s|scaffold(?:s|ing|ed)?(?:only)?|support|help)$/,
  rigor: /^(?:r|(?:pushfor)?rigou?r(?:ous|only)?|push|challenge)$/,
  both: /^(?:both|scaffolding(?:and)?rigou?r|rigou?r(?:and)?scaffolding)$/,
  neither: /^(?:neither|none)$/,
  unclear: /^(?:unclear|unsure|notsure|unknown|nomention|abstain|mixed)$/,
};

/** What people and their tools write in a cell that has no value. */
const isBlank = (cell: string): boolean => /^(?:[-–—]?|#?n\/?a|nan|null)$/i.test(cell);

function parseAnnotation(file: InputFile, { cells, ...place }: TableRow<typeof COLUMNS>): RawAnnotation {
  const given = (column: 'transcript_id' | 'annotator_id'): string => {
    if (cells[column]) return cells[column];
    throw errorAt(file, place, `this row has no ${column}. Fill it in, or delete the row.`);
  };
  const turn = (column: 'turn_start' | 'turn_end' | 'cut_turn'): number | null => {
    if (isBlank(cells[column]) || /^none$/i.test(cells[column])) return null;
    const number = parseInteger(cells[column].replace(/^(?:turn|#) ?/i, ''));
    if (number !== undefined) return number;
    throw errorAt(
      file,
      place,
      `the ${column} is not a whole number. Give a turn's number as "tutorgauge deid" shows it.`,
    );
  };
  const label = (cell = ''): Label | null => {
    if (isBlank(cell)) return null;
    const word = cell
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '');
    const known = Label.options.find((each) => LABEL_SPELLINGS[each].test(word));
    if (known) return known;
    throw errorAt(file, place, `the label is not one that is known. Write one of ${Label.options.join(', ')}.`);
  };
  const text = (cell = ''): string => (isBlank(cell) ? '' : cell);
  return {
    place,
    transcriptId: given('transcript_id'),
    annotatorId: given('annotator_id'),
    start: turn('turn_start'),
    end: turn('turn_end'),
    cut: turn('cut_turn'),
    label: label(cells.label),
    situation: text(cells.situation),
    action: text(cells.action),
    result: text(cells.result),
    time: text(cells.timestamp),
  };
}

/** A table with a row for each annotation. */
export async function* readTableAnnotations(file: InputFile): AsyncGenerator<RawAnnotation> {
  for await (const row of readTable(file, COLUMNS)) {
    if (row.cells.label === undefined && row.cells.situation === undefined) {
      throw errorAt(file, row, 'there is no column for label, nor one for situation. Rename or add a column.');
    }
    yield parseAnnotation(file, row);
  }
}

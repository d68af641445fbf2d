import type { InputFile } from '@tutorgauge/domain';
import { ABOUT_COLUMNS, readAbout, type About } from './about';
import { isDialogue, readDialogue } from './dialogue-cell';
import { keyFinder, parseEmbedded, spellings, toText, type Fail, type Fields } from './fields';
import { describeMissing, matchHeader } from './header';
import { isObject } from './json';
import { surelyLabelled } from './labels';
import { findMessageKeys, isMessage, MESSAGE_COLUMNS, readMessage, unwrapMessage, type Message } from './message';
import { areParts } from './parts';
import { errorAt, quoted } from './place';
import { isModelLabel, roleOfLabel, type TutorTest } from './roles';
import { readRecognised } from './speech-to-text';
import { readRecords } from './table';

const DIALOGUE =
  spellings(`conversation conversation_history dialogue dialog dialogue_history transcript chat chat_history
  history messages conversations`);
const EXCHANGE_COLUMNS = {
  input: {
    ...spellings(`input inputs user_input user_message student_message student_input request query user_query message
      prompt question human user`),
    required: true,
  },
  output: {
    ...spellings(`output outputs assistant_message assistant_response tutor_message tutor_response tutor_reply
      ai_response bot_response model_response response completion reply choices candidates assistant ai bot`),
    required: true,
  },
};

/** A table has a row for each turn, for each call to the tutor, or for each dialogue. */
export const LAYOUTS = [
  { ...MESSAGE_COLUMNS, ...ABOUT_COLUMNS },
  { ...EXCHANGE_COLUMNS, ...ABOUT_COLUMNS },
  { text: { spellings: [...DIALOGUE.spellings, ...MESSAGE_COLUMNS.text.spellings], required: true }, ...ABOUT_COLUMNS },
] as const;

const findExchangeKeys = keyFinder(EXCHANGE_COLUMNS);
const findDialogueKey = keyFinder({ dialogue: DIALOGUE });
const findWordsKey = keyFinder({
  words: spellings('text content message input question query user_message output response reply answer result'),
});

const LIST_KEYS =
  /^(?:messages|conversations?|contents|turns|(?:chat_?)?history|dialog(?:ue)?|chat|transcript|utterances|segments)$/i;

/** What one record or row adds to a conversation. */
export interface Entry {
  /** A turn; a call to the tutor, which may repeat the conversation so far; or a conversation. */
  kind: 'turn' | 'exchange' | 'whole' | 'dialogue';
  /** The sheet, or the number of the top-level array, that holds it. */
  part: string | number | undefined;
  about: About;
  /** Its messages, in runs that may each repeat earlier ones. A first pass that only counts does not ask for them. */
  read(): Message[][];
  fail: Fail;
}

type Found = Omit<Entry, 'part' | 'fail'>;

/** LangSmith nests a list of messages in a list of prompts. */
const unnest = (list: unknown[]): unknown[] =>
  list.length === 1 && Array.isArray(list[0]) && !unwrapMessage(list[0]) ? list[0] : list;

const holdsMessages = (value: unknown): value is unknown[] =>
  Array.isArray(value) &&
  !areParts(value.filter((each) => !isMessage(unwrapMessage(each)))) &&
  unnest(value).some((each) => isMessage(unwrapMessage(each)));

/** The first list that `fits`, with its key: in the record itself, or else in an object within it. */
function findList(record: Fields, fits: (key: string, list: unknown[]) => boolean): [string, unknown[]] | undefined {
  const inner: Fields[] = [];
  for (const key in record) {
    const value = parseEmbedded(record[key]);
    if (Array.isArray(value) && fits(key, value)) return [key, value];
    if (isObject(value)) inner.push(value);
  }
  for (const each of inner) {
    const found = findList(each, fits);
    if (found) return found;
  }
  return undefined;
}

const isNamedList = (key: string, list: unknown[]): boolean =>
  LIST_KEYS.test(key) && (list.length === 0 ? key === 'messages' : holdsMessages(list));

function refuse(record: Fields, fail: Fail): Error {
  const columns = { text: MESSAGE_COLUMNS.text, speaker: MESSAGE_COLUMNS.speaker };
  return fail(describeMissing(matchHeader({ line: 0, values: Object.keys(record) }, columns), columns));
}

function readMessages(list: unknown[], fail: Fail): Message[] {
  return unnest(list).flatMap((each) => {
    const message = unwrapMessage(each);
    if (!message) throw fail('a message should be a JSON object, with a role and its content.');
    // A reply that failed may have no content, but words under an unknown key must not pass for that.
    if (!isMessage(message) && !isModelLabel(toText(message.role)) && !areParts(message)) throw refuse(message, fail);
    return readMessage(message, fail) ?? [];
  });
}

/** What was sent to the tutor or came back: words, a message, a list of them, or a provider's whole body. */
function readSide(cell: unknown, role: 'user' | 'assistant', isNamedTutor: TutorTest, fail: Fail): Message[] {
  const value = parseEmbedded(cell);
  const again = (inner: unknown): Message[] => readSide(inner, role, isNamedTutor, fail);
  if (typeof value === 'string') {
    // Langfuse's CSV has JSON in these cells, so plain words are in quotes.
    if (/^"(?:[^"\\\p{Cc}]|\\["\\/nrtbf]|\\u[\da-fA-F]{4}){0,100000}"$/u.test(value)) return again(JSON.parse(value));
    if (role === 'user' && isDialogue(value)) return readDialogue(value, isNamedTutor, fail);
  }
  if (typeof value !== 'object' || value === null) {
    return /^(?:null)?$/.test(toText(value)) ? [] : readMessages([{ role, content: value }], fail);
  }
  if (Array.isArray(value)) {
    // Of a response's choices, the application shows the first.
    if (value.length === 0 || (isObject(value[0]) && 'index' in value[0] && !('type' in value[0])))
      return again(value[0]);
    if (holdsMessages(value)) return readMessages(value, fail);
    return areParts(value) ? readMessages([{ role, content: value }], fail) : again(value[0]);
  }
  const body = value as Fields;
  const list = findList(body, isNamedList);
  if (isMessage(unwrapMessage(body)) && !list) return readMessages([body], fail);
  const { words } = findWordsKey(body);
  const reply = body.choices ?? body.candidates ?? body.generations ?? body.body;
  if (list) return [...readMessages(list[1], fail), ...(role === 'user' && words ? again(body[words]) : [])];
  if (reply ?? words) return again(reply ?? body[words ?? '']);
  const side = role === 'user' ? 'input' : 'output';
  const found = `the ${side} has the keys ${quoted(Object.keys(body)) || 'of none'}, and none is known to hold its words`;
  throw fail(`${found}. Put them under "messages" or "text".`);
}

function readExchange(
  record: Fields,
  list: [string, unknown[]] | undefined,
  isNamedTutor: TutorTest,
  fail: Fail,
): Found {
  const { input = '', output = '' } = findExchangeKeys(record);
  const read = (): Message[][] => {
    // A trace has rows for the steps within a call too.
    if (/^(?:tool|retriever|embedding)$/i.test(toText(record.type ?? record.run_type))) {
      const step = (role: string, key: string): Fields => ({ role, name: record.name, content: record[key] });
      return [readMessages([step('tool_call', input), step('tool', output)], fail)];
    }
    const beside = list && list[0] in record;
    // Beside the messages, `prompt`, `question` or `user` is no turn.
    const said =
      beside && !/input|message|query/i.test(input) ? [] : readSide(record[input], 'user', isNamedTutor, fail);
    const history = beside || (list && !input) ? readMessages(list[1], fail) : [];
    return [[...history, ...said], readSide(record[output], 'assistant', isNamedTutor, fail)];
  };
  const spoken = [list?.[0], output, input === 'user' && list ? undefined : input];
  return { kind: 'exchange', about: readAbout(record, spoken, fail), read };
}

/** A record that wraps other records, as in `{"data": [...]}`. Each inherits its other fields. */
function* unwrapRecords(record: Fields, [key, list]: [string, unknown[]]): Generator<Fields> {
  const { [key]: _, id, ...outer } = record;
  const plain = Object.entries(outer).filter(([, value]) => !Array.isArray(value));
  for (const each of list.filter(isObject)) {
    // The wrapper's id names the conversation, unless each record is one.
    const named = id !== undefined && !findList(each, isNamedList) && { thread_id: id };
    yield { ...(key in record && Object.fromEntries(plain)), ...named, ...each };
  }
}

/** A row such as `7,Tutor: Why?`. Without a conversation's id or a turn's number, it could be a whole dialogue. */
function isLabelledRow(record: Fields, fail: Fail): boolean {
  const { text, turn } = findMessageKeys(record);
  const words = text === undefined || findDialogueKey(record).dialogue ? '' : toText(record[text]);
  if (!surelyLabelled(words) || isDialogue(words)) return false;
  return Boolean(turn ?? readAbout(record, [text], fail).cells.transcript_id);
}

function* entriesIn(record: Fields, isNamedTutor: TutorTest, fail: Fail): Generator<Found, void, undefined> {
  const whole = (key: string, list: unknown[]): Found => ({
    kind: 'whole',
    about: readAbout(record, [key, 'text'], fail),
    read: () => [readMessages(list, fail)],
  });
  const transcribed = readRecognised(record);
  if (transcribed) return yield whole('results', transcribed);

  const message = unwrapMessage(record) ?? record;
  const keys = findMessageKeys(message);
  const { input, output } = findExchangeKeys(record);
  // In a log of calls, `name` is the call's and `user` is an id.
  const isTurn =
    (isMessage(message) || isLabelledRow(message, fail)) &&
    !(input && output && /^(?:name|user)$/i.test(keys.speaker ?? '') && !keys.role);
  const hasRole = isTurn && Boolean(keys.role ?? roleOfLabel(toText(message[keys.speaker ?? ''])));
  let list = hasRole ? undefined : findList(record, isNamedList);
  const key = hasRole || list ? undefined : (findDialogueKey(record).dialogue ?? (isTurn ? undefined : keys.text));
  const dialogue = key === undefined ? '' : toText(record[key]);

  if (isTurn && !list && !isDialogue(dialogue)) {
    const about = readAbout(message, [keys.text, keys.speaker, keys.role, keys.turn, keys.end], fail);
    return yield { kind: 'turn', about, read: () => [readMessages([message], fail)] };
  }
  if (output && (list ?? input) && !isDialogue(dialogue)) return yield readExchange(record, list, isNamedTutor, fail);
  list ??= findList(record, (_, each) => holdsMessages(each) && !isDialogue(dialogue));
  if (list) {
    const found = whole(...list);
    const first = unwrapMessage(list[1][0]);
    const { transcript_id, lesson_id, lesson } = first
      ? readAbout(first, [findMessageKeys(first).text], fail).cells
      : {};
    // Wrapped rows may belong to several conversations.
    const areRows = !found.about.cells.transcript_id && (transcript_id ?? lesson_id ?? (first?.file ? '' : lesson));
    if (!areRows) return yield found;
  } else if (key !== undefined && typeof record[key] === 'string') {
    const read = (): Message[][] => {
      const messages = readDialogue(dialogue, isNamedTutor, fail);
      if (dialogue && messages.length === 0) throw refuse(record, fail);
      return [messages];
    };
    return yield { kind: 'dialogue', about: readAbout(record, [key], fail), read };
  }
  list ??= findList(record, (_, each) => each.length > 0 && each.every(isObject));
  if (!list) throw refuse(record, fail);
  for (const each of unwrapRecords(record, list)) yield* entriesIn(each, isNamedTutor, fail);
}

/** The entries of a table or a JSON log, as a stream. */
export async function* readEntries(file: InputFile, isNamedTutor: TutorTest): AsyncGenerator<Entry[]> {
  for await (const records of readRecords(file, LAYOUTS)) {
    yield records.flatMap(({ value, array, ...place }) => {
      const fail: Fail = (problem) => errorAt(file, place, problem);
      const record = Array.isArray(value) ? { messages: value } : value;
      if (!isObject(record)) throw fail('a row should be a JSON object, with a key for each column.');
      if (Object.keys(record).length === 0) return [];
      const part = place.sheet ?? (array === 0 || array === 1 ? undefined : array);
      return [...entriesIn(record, isNamedTutor, fail)].map((found) => ({ ...found, part, fail }));
    });
  }
}

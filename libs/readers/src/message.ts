import { keyFinder, parseEmbedded, readCell, spellings, toText, type Fail, type Fields } from './fields';
import { isObject } from './json';
import { surelyLabelled } from './labels';
import {
  areParts,
  classifyPart,
  mediaEvent,
  readContent,
  readPart,
  readToolCall,
  splitWords,
  toolEvent,
  type Piece,
} from './parts';
import { classifySilentLabel, isModelLabel, roleOfLabel } from './roles';

export const TIME_COLUMNS = {
  start: spellings('start_seconds start start_time begin timestamp time time_stamp'),
  date: spellings(`started_at created_at create_time sent_at inserted_at date_unixtime datetime created ts date
    session_date lesson_date day`),
};

/**
 * Columns are matched in this order. So a `dialogue` column is read as the text, or as the transcript's id if another
 * column holds the text.
 */
export const MESSAGE_COLUMNS = {
  text: {
    ...spellings(`text utterance sentence content message message_text utterance_text dialogue dialog speech
      transcription transcript body line parts`),
    required: true,
  },
  speaker: {
    ...spellings(`speaker speaker_name speaker_label author sender participant who from name role speaker_role
      speaker_type sender_type author_role speaker_id user`),
    required: true,
  },
  role: spellings('role speaker_role speaker_type sender_type author_role'),
  turn: spellings(`turn_number turn turn_no turn_num turn_index turn_idx turn_id sequence_id sequence seq
    utterance_number line_number line order`),
  ...TIME_COLUMNS,
  end: spellings('end_seconds end end_time stop'),
  type: spellings('type message_type'),
  user_id: spellings('user_id from_id'),
};

export const findMessageKeys = keyFinder(MESSAGE_COLUMNS);

/** One row of a table of turns, or one message of a log. */
export interface Message {
  /** Undefined for a segment of speech that the recogniser gave to nobody. */
  speaker: string | undefined;
  /** The label in a role column that stands beside the speaker's name. */
  role?: string;
  pieces: Piece[];
  cells: { turn?: string; start?: string; end?: string; date?: string; user_id?: string };
  fail: Fail;
}

const isLabel = (label: string): boolean => Boolean(roleOfLabel(label) ?? classifySilentLabel(label));

/** A message's own fields, out of the wrappers that LangChain, ShareGPT and providers' responses put around them. */
export function unwrapMessage(value: unknown): Fields | undefined {
  if (Array.isArray(value) && value.length === 2 && isLabel(toText(value[0])))
    return { role: value[0], text: value[1] };
  if (!isObject(value)) return undefined;
  if (isObject(value.kwargs) && Array.isArray(value.id)) {
    return { type: toText(value.id.at(-1)).replace(/Message(Chunk)?$/, ''), ...value.kwargs };
  }
  for (const key of ['data', 'message', 'content']) {
    const inner = parseEmbedded(value[key]);
    if (!isObject(inner) || 'role' in value) continue;
    if ('role' in inner || isLabel(toText(inner.type ?? value.type))) {
      const { [key]: _, ...outer } = value;
      return unwrapMessage({ ...outer, ...inner });
    }
  }
  if (!('value' in value) || !('from' in value || 'role' in value) || findMessageKeys(value).text) return value;
  const { value: text, ...others } = value;
  return { ...others, text };
}

function readLabels(message: Fields): { speaker: string | undefined; role: string; type: string } {
  const keys = findMessageKeys(message);
  const named = keys.speaker === undefined ? undefined : message[keys.speaker];
  const person = isObject(named) ? named : { name: named };
  const type = keys.type ? toText(message[keys.type]) : '';
  // LangChain's `type` is the role, and its `name` is a tool's or an agent's.
  const typed = (keys.speaker ?? 'name') === 'name' && isLabel(type) ? type : '';
  const role = (keys.role ? toText(message[keys.role]) : '') || toText(person.role) || typed;
  const name = toText(person.name ?? person.display_name ?? person.first_name ?? person.username ?? person.id);
  return { speaker: name || role || (keys.speaker === undefined ? undefined : ''), role, type };
}

/** OpenAI's Responses list a tool's call and reasoning among the messages. In a person's row, a type is a coder's label. */
function isItem(message: Fields, { speaker, role, type }: ReturnType<typeof readLabels>): boolean {
  if (!/^(?:tool|reasoning)/.test((type && classifyPart(type)) ?? '')) return false;
  return (
    speaker === undefined || isModelLabel(role || speaker) || (!role && findMessageKeys(message).speaker === 'name')
  );
}

/** Telegram's "joined the group" and the like. */
const isServiceNotice = ({ type, action }: Fields): boolean => type === 'service' && action !== undefined;

export function isMessage(message: Fields | undefined): boolean {
  if (!message) return false;
  const { text, speaker, start, end } = findMessageKeys(message);
  if (text && (speaker ?? (start && end))) return true;
  const labels = readLabels(message);
  const carries = text ?? message.tool_calls ?? message.function_call;
  return Boolean(carries && labels.speaker) || isItem(message, labels) || isServiceNotice(message);
}

const listed = (value: unknown): Fields[] => [parseEmbedded(value)].flat().filter(isObject);

function readPieces(message: Fields, content: unknown, byStudent: boolean): Piece[] {
  // Vercel's AI SDK 4 repeats its parts in `content` and `toolInvocations`.
  const parts = listed(message.parts).length > 0 ? parseEmbedded(message.parts) : undefined;
  const embedded = parseEmbedded(content);
  const own = readContent(parts ?? (areParts(embedded) ? embedded : content));
  // LangChain repeats Anthropic's tool_use parts in `tool_calls`.
  const calls = own.some(({ event }) => event?.type === 'tool_call')
    ? []
    : listed(message.tool_calls ?? message.toolCalls ?? message.function_call ?? message.toolInvocations);
  return [
    ...(message.photo ? [mediaEvent(true)] : message.media_type || message.mime_type ? [mediaEvent(false)] : []),
    ...listed(message.experimental_attachments).flatMap((each) => readPart({ ...each, type: 'file' })),
    ...own.flatMap((piece) => (piece.event ? piece : splitWords(piece.text, byStudent))),
    ...(typeof message.refusal === 'string' && message.refusal ? [{ text: message.refusal }] : []),
    ...calls.flatMap(readToolCall),
  ];
}

/** Undefined for what holds nothing to keep, such as a blank row or a model's reasoning. */
export function readMessage(message: Fields, fail: Fail): Message | undefined {
  if (isServiceNotice(message) || message.channel === 'analysis') return undefined;
  const keys = findMessageKeys(message);
  const labels = readLabels(message);
  const { role } = labels;
  const cells: Message['cells'] = {};
  for (const name of ['turn', 'start', 'end', 'date', 'user_id'] as const) {
    if (keys[name]) cells[name] = readCell(message, keys[name], fail);
  }
  const written = keys.text ? message[keys.text] : undefined;
  // With no column for it, the speaker may stand before the words: `[SPEAKER_00]: text`.
  const inline = labels.speaker === undefined ? surelyLabelled(toText(written)) : undefined;
  const content = inline?.text ?? written;
  // WhisperX may name the speaker of a segment's words and not of the segment.
  const speaker =
    labels.speaker ??
    inline?.speaker ??
    (toText(listed(message.words).find((word) => word.speaker)?.speaker) || undefined);
  const label = role || (speaker ?? '');
  const silent = classifySilentLabel(label);
  let pieces: Piece[];
  if (isItem(message, labels)) pieces = readPart({ content, ...message, type: labels.type });
  else if (silent === 'tool_call' || silent === 'tool_result') {
    const parts = areParts(message.parts ?? content) ? readContent(message.parts ?? content) : [];
    const isTyped = parts.length > 0 && parts.every(({ event }) => event);
    pieces = isTyped ? parts : [toolEvent(silent, message.name ?? message.tool_name, content)];
  } else {
    pieces = readPieces(message, content, roleOfLabel(label) === 'Student');
    // A speaker's empty row is still a turn, so that later turns keep their numbers.
    if (speaker && pieces.length === 0 && typeof content !== 'object' && !toText(content)) pieces = [{ text: '' }];
  }
  return pieces.length > 0 ? { speaker: silent ? label : speaker, role, pieces, cells, fail } : undefined;
}

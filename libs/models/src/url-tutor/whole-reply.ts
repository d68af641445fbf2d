import { type Ending, hasFailed, isDeclined } from '../ending';
import { BadReply } from '../protocol';
import { type Content, holdsProse, readContent, readListedEvents } from './content';
import { isFilled, isObject, splitPath, textAt, valueAt } from './json';
import { reportedError, reportsError } from './not-speech';

const USUAL_PATHS = [
  'reply',
  'text',
  'content',
  'response',
  'answer',
  'output',
  'message.content',
  'choices.0.message.content',
  'content.0.text',
];
const REFUSAL = 'choices.0.message.refusal';
const PAYLOADS = ['data', 'result', 'results', 'payload', 'body', 'response', 'output'];
const STATUS =
  /^(ok(ay)?|success(ful)?|succeeded|done|completed?|created|accepted|queued|pending|processing|received|成功|[\w ]{0,40} (successful(ly)?|accepted|queued|received))[.!]?$/i;

/** Where an envelope such as `{"code": 0, "data": {…}}` may hold the text. */
function findNestedPath(json: unknown): string | undefined {
  const inner = ['', ...[...USUAL_PATHS, 'message'].map((path) => `.${path}`)];
  const paths = Object.keys(isObject(json) ? json : {})
    .slice(0, 100)
    .filter((key) => /^\w{1,40}$/.test(key))
    .flatMap((key) => inner.slice(PAYLOADS.includes(key) ? 0 : 1).map((rest) => key + rest));
  return paths.find((path) => !STATUS.test(textAt(json, path) || 'ok'));
}

/** `message` is the tutor's only where nothing shows it to be a status, such as "success". */
function readMessage(json: unknown): Content | undefined {
  const message = readContent(valueAt(json, 'message'), '\n');
  if (!message || !isObject(json) || STATUS.test(message.text.trim())) return undefined;
  const { code = 0, errors, status } = json;
  const hasStatus = ['code', 'status', 'success', 'ok', 'statusCode', 'status_code'].some((name) => name in json);
  const isEnvelope =
    findNestedPath(json) !== undefined ||
    (hasStatus && PAYLOADS.some((name) => name in json)) ||
    !/^(0|200|ok|success)$/i.test(JSON.stringify(code).replaceAll('"', '')) ||
    (typeof status === 'string' && /^(queued|pending|processing|accepted)$/i.test(status)) ||
    isFilled(errors);
  return isEnvelope ? undefined : message;
}

function guessContent(json: unknown): Content | undefined {
  const found = [json, ...USUAL_PATHS.map((path) => valueAt(json, path))].flatMap(
    (value) => readContent(value, '\n') ?? [],
  );
  const content = found.find(({ text }) => text) ?? found.find(({ events }) => events.length > 0) ?? found[0];
  if (!content) return readMessage(json);
  // `{"response": "ok", "data": {"reply": "…"}}` is an envelope too.
  const nested = STATUS.test(content.text || 'ok') ? findNestedPath(json) : undefined;
  return PAYLOADS.some((name) => nested?.split('.')[0] === name) ? undefined : content;
}

/** The speech and events of a reply that is one JSON value. */
export function readWholeReply(json: unknown, path: string | undefined, ending: Ending, raw: string): Content {
  const parent = splitPath(path ?? '').slice(0, -1);
  const holders = new Set(['', 'message', 'choices.0.message', parent.join('.')].map((at) => valueAt(json, at)));
  const listed = [...holders].flatMap(readListedEvents);
  const content = path ? readContent(valueAt(json, path), '\n') : guessContent(json);
  if (isDeclined(ending)) return { text: content?.text || (textAt(json, REFUSAL) ?? ''), events: [] };
  if (reportsError(json) || hasFailed(ending) || (!content?.text && isFilled(valueAt(json, 'errors'))))
    throw reportedError(raw);
  // With no text where it was looked for, words elsewhere may be the tutor's.
  if (content && (content.text || path || !holdsProse(json)))
    return { text: content.text, events: [...content.events, ...listed] };

  const nested = findNestedPath(json);
  const hasText = nested ?? (textAt(json, 'message', ...USUAL_PATHS) || holdsProse(json));
  if (listed.length > 0 && !hasText) return { text: '', events: listed };
  const fault = path ? `has no text at reply_path "${path}"` : 'has no text in any of the usual fields';
  const remedy = `Set reply_path to the field that holds the text${nested ? `, perhaps ${nested}` : ''}.`;
  throw new BadReply('unreadable', `sent a reply that ${fault}. ${remedy}`, raw);
}

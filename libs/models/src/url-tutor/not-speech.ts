import { BadReply } from '../protocol';
import { parseJson } from '../speech';
import { isFilled, isObject, valueAt } from './json';

/** A line of the Vercel AI SDK's data stream, such as `0:"Why"`. */
export const VERCEL_FRAME = /^([0-9a-k]):(["[{].*)$/s;

const PAGE =
  /^\s*(<\?xml|<!--|<(!doctype|html|head|body|title|meta|script)\b|<(h1|center|pre)>\s*([45]\d\d|error|cannot)\b)/i;
const HTTP_FAULT =
  '(internal server error|bad gateway|bad request|service (temporarily )?unavailable|gateway time-?out|too many requests|unauthorized|forbidden|not found|no healthy upstream)';
const ERROR_TEXT = new RegExp(
  `^(error:? )?([45]\\d\\d:? )?${HTTP_FAULT}\\.?$|^traceback \\(most recent call last\\)|^upstream connect error|^\\[object Object\\]`,
  'i',
);
/** An exception as Node and Python print it. A bare "Error:" may begin a tutor's remark on a mistake. */
const EXCEPTION = /^[\w.]*[a-zA-Z](Error|Exception): |^Error: .*\n\s+at /;
const FAILED = /^(error|err|fail|failed|failure|exception|timeout)$/i;

/** The `stream.format` that a text is framed in, judging by its start and not by its content type. */
export function detectFraming(text: string): 'sse' | 'ndjson' | 'vercel' | undefined {
  const lines = text
    .trimStart()
    .split(/\r\n?|\n/, 50)
    .filter(Boolean);
  const [first = '', second] = lines;
  const vercel = VERCEL_FRAME.exec(first);
  if (vercel && (parseJson(vercel[2]!) !== undefined || /^0:"[^"]*$/.test(first))) return 'vercel';
  const fields = lines.filter((line) => !/^(:|id:|retry:)/.test(line));
  if (/^(data|event):/.test(fields[0] ?? '')) {
    // A tutor may begin with "data: 3, 5, 7", but does not go on as a stream does.
    const goesOn = /^(data|event):/.test(fields[1] ?? '') || (fields.length === 1 && /\n\r?\n$/.test(text));
    if (goesOn || fields[0] !== first || /^data: ?(\{"|\{ |"|\[DONE\])/.test(first)) return 'sse';
  }
  const isJsonLines = isObject(parseJson(first.replace(/^\p{Cc}/u, ''))) && /^\p{Cc}?\s*\{/u.test(second ?? '');
  return isJsonLines || /^\{"[^\n]*\}\{"/.test(first.slice(0, 2000)) ? 'ndjson' : undefined;
}

/** Refuses a text that a server wrote, and not its tutor. */
export function requireSpeech(text: string, raw: string): void {
  const framing = detectFraming(text);
  if (framing) throw unreadStream(framing, raw);
  // Flask and Express label any bare string as HTML, so only the body shows a real page.
  if (PAGE.test(text)) {
    throw new BadReply('unreadable', 'answered with a web page. Point url at a route that answers text or JSON.', raw);
  }
  const start = text.trim().slice(0, 500);
  if (ERROR_TEXT.test(start) || EXCEPTION.test(start)) throw reportedError(raw);
}

export function unreadStream(format: string, raw: string): BadReply {
  const setting = `stream: { format: ${format}${format === 'vercel' ? '' : ', delta_path: FIELD'} }`;
  return new BadReply('unreadable', `answered with a stream. To read it, set ${setting} in tutorgauge.yaml.`, raw);
}

export function reportedError(raw: string): BadReply {
  const remedy = 'Check the tutor with `tutorgauge models check`, and have it give faults an HTTP error status.';
  return new BadReply('unreadable', `answered with an error and no text to score. ${remedy}`, raw);
}

/** Whether a body or a frame says that the request failed, whatever its HTTP status. */
export function reportsError(json: unknown): boolean {
  const at = (...names: string[]): unknown[] => names.map((name) => valueAt(json, name));
  return (
    at('error', 'errorMessage', 'error_message', 'errcode', 'error_code').some(
      (value) => isFilled(value) && !(typeof value === 'string' && /^(0|none|null|false|ok)$/i.test(value)),
    ) ||
    at('success', 'ok').includes(false) ||
    at('status', 'type').some((value) => typeof value === 'string' && FAILED.test(value)) ||
    at('status', 'statusCode', 'status_code', 'code').some((value) => Number(value) >= 400 && Number(value) < 600)
  );
}

import type { Answer, Model, Prompt, ReplyEvent } from '@tutorgauge/domain';
import type { Ending } from '../ending';
import { BadReply, Rejection } from '../protocol';
import { clean, MAX_EVENTS, parseJson, Speech } from '../speech';
import { readBody } from '../whole-reply';
import { liftImages } from './content';
import { readEnding } from './ending';
import { isObject, valueAt } from './json';
import { detectFraming, requireSpeech, unreadStream } from './not-speech';
import { StreamReply } from './stream-reply';
import { readWholeReply } from './whole-reply';

export async function requireOk(response: Response): Promise<Response> {
  if (response.ok) return response;
  throw new Rejection(response.status, await readBody(response), response.headers);
}

/** How long a tutor that marked a stream's end is held to that. A new version at its address may not mark it. */
const EXPECTS_CLOSE_MS = 10 * 60_000;

/** Reads one tutor's replies, whatever their shape, and refuses all that is not its speech. */
export class ReplyReader {
  private lastClose = -Infinity;

  constructor(private readonly model: Model) {}

  /** The reply is timed from the call of `post`. */
  async read(post: () => Promise<Response>, shape: Prompt['shape']): Promise<Answer> {
    const { stream: settings, reply_path } = this.model;
    const [plain, extracted, stream] = [new Speech(), new Speech(), new StreamReply(settings || {})];
    const response = await requireOk(await post());
    const type = response.headers.get('content-type') ?? '';
    const expectsFrames = settings && settings.format !== 'text';
    let start = '';
    const raw = await readBody(response, (text) => {
      plain.add(text);
      if (start.length < 3) start += text;
      // The Vercel AI SDK's lines say themselves which of them are speech, so they need no setting.
      if (expectsFrames || /^([0-9a-k](:(["[{]|$)|$))/.test(start)) stream.add(text);
      return stream.isOver;
    });
    if (/^(image|audio|video)\/|pdf/.test(type)) {
      throw new BadReply('unreadable', 'answered with a media file. Point url at a route that answers text or JSON.');
    }

    const json = parseJson(raw);
    const isStreamType = /event-stream|ndjson|jsonl/.test(type);
    const isOneFrame = settings && isObject(json) && valueAt(json, settings.delta_path ?? 'delta') !== undefined;
    const framing = json === undefined ? detectFraming(raw) : undefined;
    if (framing === 'vercel' || (expectsFrames && (json === undefined || isStreamType || isOneFrame))) {
      if (!framing) requireSpeech(raw, raw);
      if (!framing && !isStreamType && raw.trim() && !/^\s*(\{|:|data:|event:)/.test(raw)) {
        throw new BadReply('unreadable', 'answered with no frames. For plain text, set stream.format to text.', raw);
      }
      const { speech, events, text } = stream.finish(raw, Date.now() - this.lastClose < EXPECTS_CLOSE_MS);
      if (stream.isClosed) this.lastClose = Date.now();
      const answer = finish(speech, stream.ending);
      extracted.add(text);
      const spoken = (text === undefined ? answer : finish(extracted)).text;
      return complete({ ...answer, text: spoken }, events, raw);
    }
    if (framing || (isStreamType && !settings))
      throw unreadStream(framing ?? (/event/.test(type) ? 'sse' : 'ndjson'), raw);

    // With no `reply_path`, a body that fits the schema which the prompt asked for is the answer itself.
    const isAnswer = !reply_path && json !== undefined && shape?.schema.safeParse(json).success;
    const isJson = reply_path || type.includes('json') || (json !== undefined && /^\s*(\{|\[\s*\{)/.test(raw));
    if (!isJson && /^\s*\{\s*"/.test(raw) && !raw.includes('}')) throw new BadReply('cut', 'broke off its answer', raw);
    if (!isJson || isAnswer || raw === '') return complete(finish(plain), [], raw);

    if (json === undefined) requireSpeech(raw, raw);
    const ending = readEnding(json);
    const { text, events } = readWholeReply(json, reply_path, ending, raw);
    extracted.add(text);
    return complete({ ...finish(extracted, ending), first_token_ms: null }, events, raw);
  }
}

/** A tutor need not say why it stopped. */
function finish(speech: Speech, ending: Ending = {}): Answer {
  return speech.finish({ ...ending, reason: ending.reason ?? 'stop' });
}

function complete(answer: Answer, listed: ReplyEvent[], raw: string): Answer {
  requireSpeech(answer.text, raw);
  const { text, events: inline } = liftImages(answer.text);
  const events = [...listed, ...inline].slice(0, MAX_EVENTS).map(tidy);
  return { ...answer, text, ...(events.length > 0 && { events }) };
}

/** A tool's arguments may hold an image's bytes too. */
function tidy(event: ReplyEvent): ReplyEvent {
  const withoutBytes = (text: string): string => clean(text).replace(/[\w+/=-]{500,}/g, '…');
  return event.type === 'image'
    ? { ...event, description: withoutBytes(event.description) }
    : { ...event, name: clean(event.name), arguments: withoutBytes(event.arguments) };
}

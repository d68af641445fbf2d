import type { Model, ReplyEvent } from '@tutorgauge/domain';
import { type Ending, hasFailed, isDeclined, mergeEnding } from '../ending';
import { BadReply, Rejection } from '../protocol';
import { Speech } from '../speech';
import { type Content, holdsProse, isAside, readContent, readEvent, readListedEvents, readToolCall } from './content';
import { readEnding } from './ending';
import { type Frame, FrameSplitter } from './frames';
import { isObject, listAt, textAt, valueAt } from './json';
import { reportsError } from './not-speech';

type StreamSettings = Partial<Exclude<Model['stream'], false | undefined>>;

const USUAL_PATHS = [
  'choices.0.delta.content',
  'delta',
  'delta.text',
  'delta.content',
  'textDelta',
  'text',
  'token',
  'content',
  'message.content',
  'response',
];
const LAST = /^(done|end|finish|finished|final|completed?|message[_-](stop|end)|response\.completed)$/i;
const CLOSING = /(^|[._-])(done|end|finish|final|completed?|stop)($|[._-])/i;
/** The frames with which OpenAI, Anthropic and the Vercel AI SDK begin. Their streams always say when they end. */
const OPENING = /^(start|start-step|text-start|message_start|response\.created)$/;

/** Gathers a streamed reply's speech and events, frame by frame. */
export class StreamReply {
  ending: Ending = {};
  /** Whether the stream has said that nothing follows. */
  isOver = false;
  /** Whether the stream has said that its text is whole. */
  isClosed = false;
  private promisesClose = false;
  private readonly splitter = new FrameSplitter((frame) => this.read(frame));
  private readonly speech = new Speech();
  private readonly pieces: string[] = [];
  private readonly speakingKinds = new Set<string>();
  private readonly events: ReplyEvent[] = [];
  private readonly openCalls = new Map<unknown, { arguments: string }>();
  private hasUnreadFrame = false;
  private hasProse = false;

  constructor(private readonly settings: StreamSettings) {}

  add(text: string): void {
    this.splitter.add(text);
  }

  /** `closesStreams` says that this tutor has closed its earlier streams, so that one which is left open was cut. */
  finish(raw: string, closesStreams: boolean): { speech: Speech; events: ReplyEvent[]; text?: string } {
    const isWhole = this.isOver || this.splitter.end();
    if (!isWhole || raw.trim() === '' || (!this.isClosed && (this.promisesClose || closesStreams))) {
      throw new BadReply('cut', 'broke off its answer', raw);
    }
    const refusal = (fault: string): BadReply => new BadReply('unreadable', `sent a stream ${fault}`, raw);
    if (this.splitter.hasStrayLine) throw refusal('with a line that is no frame. Check stream.format.');
    if (this.speakingKinds.size > 1) {
      throw refusal('with text in several kinds of frame. Set stream.event to the kind that the student sees.');
    }
    if (this.missesText()) {
      const { delta_path: path, event } = this.settings;
      const place = path ? `at delta_path "${path}"` : 'in any of the usual fields';
      const kind = event ? ` of its "${event}" frames` : '';
      throw refusal(`with no text ${place}${kind}. Set stream.delta_path to the field that holds each piece.`);
    }
    return { speech: this.speech, events: this.events, text: this.lastSnapshot() };
  }

  /** Tells a reply that has no speech from one whose speech is in a field that was not read. */
  private missesText(): boolean {
    if (this.pieces.some(Boolean) || isDeclined(this.ending)) return false;
    if (this.pieces.length > 0) return this.hasProse && !this.settings.delta_path;
    return this.hasProse || (this.events.length === 0 && (this.hasUnreadFrame || !this.isClosed));
  }

  /** Some servers send the whole text so far in each frame. Only the last such frame is the reply. */
  private lastSnapshot(): string | undefined {
    const pieces = this.pieces.filter(Boolean);
    const grows = pieces.every((piece, index) => piece.startsWith(pieces[index - 1] ?? ''));
    // "1" and then "10" may well be two tokens.
    const isPlain = new Set(pieces).size > 2 || (pieces.length > 1 && pieces[0]!.length > 7);
    return grows && isPlain ? pieces.at(-1) : undefined;
  }

  private read({ event, data, json }: Frame): void {
    if (this.isOver) return;
    if (data.trim() === '[DONE]') return void (this.isOver = this.isClosed = true);
    const labels = ['type', 'event', 'channel', 'role', 'delta.type'].map((path) => textAt(json, path));
    const kinds = [event === 'message' ? undefined : event, ...labels].filter((kind) => kind !== undefined);
    const is = (pattern: RegExp): boolean => kinds.some((kind) => pattern.test(kind));
    const ending = readEnding(json);
    if (!is(/tool/i) && (is(/error|failed|abort/i) || reportsError(json) || hasFailed(ending))) {
      throw new Rejection(undefined, data);
    }
    this.ending = mergeEnding(this.ending, ending);
    this.gatherEvents(json, kinds);

    const done = valueAt(json, 'done');
    const isSilent = kinds.some(isAside) || valueAt(json, 'thought') === true;
    const isLast = is(LAST) || (done === true && !isSilent);
    const { event: wanted } = this.settings;
    const isMark = isLast || is(OPENING) || is(CLOSING) || Boolean(ending.reason);
    if (wanted ? [...kinds, event ?? 'message'].includes(wanted) : !isSilent) {
      this.hasProse ||= holdsProse(json ?? data);
      const content = this.readPiece(data, json);
      if (content) this.speak(content, kinds.join(' '), isLast || is(CLOSING), isObject(json));
      else if (!isMark) this.hasUnreadFrame = true;
    } else if (wanted && !isMark) this.hasUnreadFrame = true;
    this.promisesClose ||= is(OPENING) || done === false || valueAt(json, 'choices.0.finish_reason') === null;
    this.isClosed ||= isLast || Boolean(ending.reason);
    this.isOver = isLast;
  }

  private readPiece(data: string, json: unknown): Content | undefined {
    const { delta_path: path } = this.settings;
    const whole = typeof json === 'string' ? json : textAt(json, 'choices.0.delta.refusal') || undefined;
    if (whole !== undefined) return { text: whole, events: [] };
    if (typeof json === 'object' && json !== null) {
      const found = (path ? [path] : USUAL_PATHS).flatMap((at) => readContent(valueAt(json, at), '') ?? []);
      return found.find(({ text }) => text) ?? found[0];
    }
    if (/^\s*\{\s*["']/.test(data)) this.splitter.hasStrayLine = true;
    return path ? undefined : { text: data, events: [] };
  }

  private speak({ text, events }: Content, kind: string, closes: boolean, isField: boolean): void {
    this.events.push(...events);
    let piece = text;
    if (closes) {
      // A closing frame may hold the last piece, the whole text again, or a word such as "done".
      const said = this.pieces.join('');
      if (!isField || (said && !this.speakingKinds.has(kind))) return;
      if (text.trim() === said.trim()) piece = '';
      else if (text.startsWith(said)) piece = text.slice(said.length);
    }
    if (piece && !this.settings.event) this.speakingKinds.add(kind);
    this.pieces.push(piece);
    this.speech.add(piece);
  }

  private gatherEvents(json: unknown, kinds: string[]): void {
    this.events.push(...kinds.flatMap((kind) => readEvent(json, kind)).slice(0, 1));
    this.events.push(...[json, valueAt(json, 'message')].flatMap(readListedEvents));
    if (kinds.includes('response.output_item.done'))
      this.events.push(...(readContent([valueAt(json, 'item')], '')?.events ?? []));
    // OpenAI and Anthropic send a call's arguments in pieces, under the call's index.
    for (const part of listAt(json, 'choices.0.delta.tool_calls')) this.extendCall(part, readToolCall(part));
    if (textAt(json, 'content_block.type') === 'tool_use') {
      this.extendCall(json, { ...readToolCall(valueAt(json, 'content_block')), arguments: '' });
    }
    const open = this.openCalls.get(valueAt(json, 'index'));
    if (open) open.arguments += textAt(json, 'delta.partial_json') ?? '';
  }

  private extendCall(part: unknown, call: ReturnType<typeof readToolCall>): void {
    const index = valueAt(part, 'index');
    const open = call.name ? undefined : this.openCalls.get(index);
    if (open) return void (open.arguments += call.arguments);
    this.openCalls.set(index, call);
    this.events.push(call);
  }
}

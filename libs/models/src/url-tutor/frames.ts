import { parseJson } from '../speech';
import { isObject } from './json';
import { VERCEL_FRAME } from './not-speech';

/** One message of a stream. `json` is undefined when its data is not JSON. */
export interface Frame {
  event?: string;
  data: string;
  json: unknown;
}

/** The Vercel AI SDK's codes, under the names that its later protocol gives them. */
const VERCEL_EVENTS: Record<string, string> = {
  0: 'text-delta',
  3: 'error',
  9: 'tool-call',
  d: 'finish',
  e: 'finish-step',
  f: 'start-step',
  k: 'file',
};

/** Splits text into frames as it arrives: server-sent events, JSON lines, or the Vercel AI SDK's lines. */
export class FrameSplitter {
  /** Whether a line belonged to no frame. */
  hasStrayLine = false;
  private line = '';
  private afterReturn = false;
  private event?: string;
  private data: string[] = [];

  constructor(private readonly onFrame: (frame: Frame) => void) {}

  add(text: string): void {
    if (text === '') return;
    // A chunk may end between the two characters of a line break.
    const [first = '', ...rest] = (this.afterReturn ? text.replace(/^\n/, '') : text).split(/\r\n?|\n/);
    this.afterReturn = text.endsWith('\r');
    this.line += first;
    for (const next of rest) {
      this.readLine(this.line);
      this.line = next;
    }
  }

  /** False if the stream broke off within a frame. */
  end(): boolean {
    const last = this.line.replace(/^(data|[0-9a-k]):/, '').trim();
    const isWhole = last === '[DONE]' || (/^["[{]/.test(last) && parseJson(last) !== undefined);
    if (this.line.trim() !== '' && !isWhole) return false;
    this.readLine(this.line);
    this.dispatch();
    return true;
  }

  private readLine(line: string): void {
    if (line.trim() === '') return this.dispatch();
    const [, field, value = ''] = /^(data|event|id|retry|): ?(.*)$/s.exec(line) ?? [];
    if (field === 'data' || field === 'event') {
      // Hand-written servers often leave out the blank line between two events.
      const [only, more] = this.data;
      if (more === undefined && isObject(parseJson(only ?? '')) && field === 'data') this.dispatch();
      if (field === 'data') this.data.push(value);
      else {
        if (this.event !== undefined) this.dispatch();
        this.event = value.trim();
      }
    }
    if (field !== undefined) return;
    const [, code, data = line] = VERCEL_FRAME.exec(line) ?? [];
    const json = parseJson(data);
    if (json === undefined) this.hasStrayLine = true;
    else this.onFrame({ event: code && (VERCEL_EVENTS[code] ?? 'metadata'), data, json });
  }

  private dispatch(): void {
    const { event, data: lines } = this;
    [this.event, this.data] = [undefined, []];
    const data = lines.join('\n');
    if (lines.length > 0 || event) this.onFrame({ event, data, json: parseJson(data) });
  }
}

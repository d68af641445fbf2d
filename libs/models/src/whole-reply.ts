import { BadReply, Rejection } from './protocol';
import { MAX_REPLY_SIZE, oversized, parseJson } from './speech';

/** Reads a body as text, up to its end or until `onText` gives true. */
export async function readBody(response: Response, onText?: (text: string) => boolean): Promise<string> {
  const decoder = new TextDecoder();
  let body = '';
  let size = 0;
  for await (const bytes of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += bytes.length) > MAX_REPLY_SIZE) throw oversized();
    const text = decoder.decode(bytes, { stream: true });
    body += text;
    if (onText?.(text)) return body;
  }
  if (decoder.decode() !== '') throw new BadReply('cut', 'broke off its answer', body);
  return body;
}

/** Some gateways answer a streamed request with one document. Their content type may be wrong either way. */
export async function isDocument(response: Response): Promise<boolean> {
  if (!response.body || response.headers.get('content-type')?.includes('event-stream')) return false;
  const copy = (response.clone().body as ReadableStream<Uint8Array>).getReader();
  try {
    for (let start = ''; start.length < MAX_REPLY_SIZE;) {
      const { value, done } = await copy.read();
      start += new TextDecoder().decode(value);
      if (done || /\S.{6}/s.test(start)) return !/^\s*((data|event|id|retry|):|$)/.test(start);
    }
    throw oversized();
  } finally {
    // This settles only once the response itself has been read.
    copy.cancel().catch(() => undefined);
  }
}

/** Reads a completion that is not streamed. `list` names the array that every completion of its protocol has. */
export async function readCompletion<T>(response: Response, list: keyof T & string): Promise<T> {
  const body = await readBody(response);
  const json = parseJson(body) as Record<string, unknown> | null | undefined;
  if (json?.['error']) throw new Rejection(undefined, body, response.headers);
  if (Array.isArray(json?.[list])) return json as T;
  const message = 'answered with a page or document that is no completion. Check that its base URL is that of the API.';
  throw new BadReply('unreadable', message, body);
}

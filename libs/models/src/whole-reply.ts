import { BadReply, Rejection } from './protocol';
import { MAX_REPLY_SIZE, oversized, parseJson } from './speech';

/** Some gateways answer a streamed request with one document. */
export const isDocument = (response: Response): boolean =>
  /html|application\/json/.test(response.headers.get('content-type') ?? '');

/** Reads a completion that is not streamed. `list` names the array that every completion of its protocol has. */
export async function readCompletion<T>(response: Response, list: keyof T & string): Promise<T> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const bytes of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += bytes.length) > MAX_REPLY_SIZE) throw oversized();
    chunks.push(bytes);
  }
  const body = new TextDecoder().decode(Buffer.concat(chunks));
  const json = parseJson(body) as Record<string, unknown> | null | undefined;
  if (json?.['error']) throw new Rejection(undefined, body, response.headers);
  if (Array.isArray(json?.[list])) return json as T;
  const message = 'answered with a page or document that is no completion. Check that its base URL is that of the API.';
  throw new BadReply('unreadable', message, body);
}

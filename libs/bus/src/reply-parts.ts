import { headers, type Msg } from '@nats-io/transport-node';

/** An answer such as a leaderboard grows with the data, and NATS refuses a message over 1 MB by default. */
const PART_BYTES = 256 * 1024;
const PARTS_HEADER = 'Tutorgauge-Parts';

export function respondInParts(question: Msg, reply: string): void {
  const bytes = Buffer.from(reply);
  const count = headers();
  count.set(PARTS_HEADER, String(Math.ceil(bytes.length / PART_BYTES)));
  for (let start = 0; start < bytes.length; start += PART_BYTES)
    question.respond(bytes.subarray(start, start + PART_BYTES), { headers: count });
}

/** Null if the messages end before the last part. NATS keeps one sender's messages in order. */
export async function receiveInParts(messages: AsyncIterable<Msg>): Promise<string | null> {
  const parts: Uint8Array[] = [];
  for await (const message of messages) {
    if (parts.push(message.data) === Number(message.headers?.get(PARTS_HEADER))) return Buffer.concat(parts).toString();
  }
  return null;
}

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

/** Tells the asker that its question is being worked on, until the function that it gives is called. */
export function showLife(question: Msg, everyMs: number): () => void {
  const timer = setInterval(() => {
    try {
      question.respond();
    } catch {
      clearInterval(timer);
    }
  }, everyMs).unref();
  return () => clearInterval(timer);
}

/** Null if the messages end, or stop for `silenceMs`, before the last part. NATS keeps one sender's messages in order. */
export function receiveInParts(messages: AsyncIterable<Msg>, silenceMs: number): Promise<string | null> {
  return new Promise((resolve, reject) => {
    const silence = setTimeout(() => resolve(null), silenceMs);
    const receive = async (): Promise<string | null> => {
      const parts: Uint8Array[] = [];
      for await (const { data, headers } of messages) {
        silence.refresh();
        if (headers && parts.push(data) === Number(headers.get(PARTS_HEADER))) return Buffer.concat(parts).toString();
      }
      return null;
    };
    void receive()
      .then(resolve, reject)
      .finally(() => clearTimeout(silence));
  });
}

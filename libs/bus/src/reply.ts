import { InputError, NotFoundError, UnavailableError, type Question } from '@tutorgauge/domain';
import type { ErrorListener } from './bus';

/** The errors that keep their kind and message on the way back to the asker. */
const expected = { InputError, NotFoundError, UnavailableError };

type Reply = { value: unknown } | { error: keyof typeof expected | null; message: string };

export async function toReply(answer: Promise<unknown>, question: Question, onError: ErrorListener): Promise<string> {
  try {
    return JSON.stringify({ value: await answer });
  } catch (error) {
    const { name, message } = error as Error;
    if (name in expected) return JSON.stringify({ error: name, message });
    onError(error, question);
    return JSON.stringify({ error: null, message: `${question} failed; that service's log has the cause.` });
  }
}

export function fromReply<T>(text: string): T {
  const reply = JSON.parse(text) as Reply;
  if ('error' in reply) throw new (reply.error ? expected[reply.error] : Error)(reply.message);
  return reply.value as T;
}

export function unanswered(question: Question): UnavailableError {
  return new UnavailableError(`The ${question.split('.')[0]} service does not answer. Check that it is running.`);
}

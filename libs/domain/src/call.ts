import { z } from 'zod';

export interface ChatMessage {
  role: 'user' | 'assistant';
  content: string;
}

/** As a tutor gave it. */
export type SessionId = string | number;

/** What a model is asked: one user message, `head` then `tail`. */
export interface Prompt {
  system?: string;
  /** The part that repeats from call to call, which providers can cache. */
  head: string;
  tail: string;
  /** No other call of its trial or job has this head, so writing it to a cache would only cost more. */
  once?: boolean;
  /** Asks for JSON of this shape. */
  shape?: { name: string; schema: z.ZodType };
  /** The same request for a team's own tutor over HTTP. It starts and ends on a user message. */
  chat?: { instructions: string; context: string; messages: ChatMessage[] };
  /**
   * Gives the tutor's session that holds all of `chat` but its last message. It does so only once, also across workers
   * and crashes, because a session that was sent a message whose answer is lost no longer has the right history.
   */
  takeSession?: () => Promise<SessionId | undefined>;
}

/** Token counts. The buckets are disjoint, so their sum is the total. */
export const Usage = z.object({
  input_uncached: z.int(),
  cache_read: z.int(),
  cache_write: z.int(),
  output: z.int(),
  reasoning: z.int(),
});
export type Usage = z.infer<typeof Usage>;

/** What a reply did besides speaking. An image is only described: neither its bytes nor its address is kept. */
export const ReplyEvent = z.discriminatedUnion('type', [
  /** `arguments` is the text that the model wrote, usually JSON. */
  z.object({ type: z.literal('tool_call'), name: z.string(), arguments: z.string() }),
  z.object({ type: z.literal('image'), description: z.string() }),
]);
export type ReplyEvent = z.infer<typeof ReplyEvent>;

export const Answer = z.object({
  /** What the model said, without its reasoning. It may be empty. */
  text: z.string(),
  stop: z.enum(['complete', 'refused', 'truncated']),
  /** Null when the provider reported none. */
  usage: Usage.nullable(),
  /** To the first visible token. Null when nothing was visible, or the call was not streamed. */
  first_token_ms: z.number().nullable(),
  /** Null for a call sent in a batch. */
  total_ms: z.number().nullable(),
  /** Absent when there were none. */
  events: z.array(ReplyEvent).optional(),
  /** The model that the reply names as its maker, which may not be the one that was asked for. */
  answered_by: z.string().optional(),
  /** The category under which the provider's safety filter stopped the answer. Its text is then nobody's reply. */
  blocked: z.string().optional(),
  /** The provider says that it failed to enforce the schema, and that the answer must not be used. */
  discarded: z.literal(true).optional(),
});
export type Answer = z.infer<typeof Answer> & {
  /** The tutor's session that gave it. It may grant access, so it is stored for `takeSession` and never shown. */
  session_id?: SessionId;
};

export const CallRole = z.enum(['tutor', 'student', 'judge', 'ingestion']);
export type CallRole = z.infer<typeof CallRole>;

export const Call = Answer.extend({
  step: z.string(),
  attempt: z.int(),
  role: CallRole,
  model: z.string(),
  cost_usd: z.number().nullable(),
});
export type Call = z.infer<typeof Call>;

/**
 * Asks a model for JSON that `schema` accepts. `step` names the question within its trial or job, and is stored in the
 * clear: a step that was answered before costs nothing. What follows an `@` in it tells apart questions of one kind.
 * An invalid answer is asked for again a few times, and then the
 * promise rejects. Let every rejection pass: some of them mean "continue later".
 */
export type Ask = <T>(
  step: string,
  prompt: Pick<Prompt, 'system' | 'head' | 'tail' | 'once'>,
  schema: z.ZodType<T>,
) => Promise<T>;

/** An answer's schema that also reads a field by its former name, so that a stored answer is not paid for again. */
export function withFormerName<T>(schema: z.ZodType<T>, name: string, former: string): z.ZodType<T> {
  return z.preprocess((answer) => {
    if (typeof answer !== 'object' || answer === null || !(former in answer)) return answer;
    const { [former]: value, ...rest } = answer as Record<string, unknown>;
    return { [name]: value, ...rest };
  }, schema);
}

import { z } from 'zod';
import { Answer } from './call';
import { ModelName, VarValues } from './model';

export const ModelCheckRequest = z.strictObject({ model: ModelName, vars: VarValues.optional() });
export type ModelCheckRequest = z.infer<typeof ModelCheckRequest>;

const HttpMessage = z.object({ headers: z.record(z.string(), z.string()), body: z.string() });

/** One request with its response, which is null if none came. Secrets are hidden, and a long body is cut. */
export const Exchange = z.object({
  request: HttpMessage.extend({ method: z.string(), url: z.string() }),
  response: HttpMessage.extend({ status: z.int() }).nullable(),
});
export type Exchange = z.infer<typeof Exchange>;

/** What became of one made-up message to a model. */
export const ModelCheck = z.object({
  model: z.string(),
  /** The opening of a session comes first. */
  exchanges: z.array(Exchange),
  /** What was read from the reply. Null when nothing could be. */
  answer: Answer.nullable(),
  /** Why a run would not score this reply. */
  problem: z.string().nullable(),
  cost_usd: z.number().nullable(),
});
export type ModelCheck = z.infer<typeof ModelCheck>;

import { z } from 'zod';
import { Settings } from './settings';
import { ModeRequest } from './run';
import { ModelName, VarValues } from './model';

export const LatencyRequest = z.strictObject({
  dataset: z.string(),
  tutor: ModelName,
  vars: VarValues.optional(),
  mode: ModeRequest.optional(),
  /** The default is the built-in student, which is free and receives nothing. */
  student: ModelName.optional(),
  plain_turns: Settings.shape.plain_turns,
  /** How many items to play, each from another cluster. */
  sample: z.int().min(1).max(1000).optional(),
});
export type LatencyRequest = z.infer<typeof LatencyRequest>;

const Times = z.object({ n: z.int(), p50_ms: z.number().nullable(), p95_ms: z.number().nullable() });

/** A serial probe of a tutor. */
export const Latency = z.object({
  tutor: z.string(),
  mode: z.string(),
  items: z.int(),
  calls: z.int(),
  /** Items whose conversation broke off. Their finished calls are counted. */
  failed: z.int(),
  /** Calls that showed nothing, and so have no time to a first token. */
  without_output: z.int(),
  /** Calls whose reply came whole. They have no time to a first token either. */
  not_streamed: z.int().optional(),
  first_token: z.object({ all: Times, first_turn: Times, later_turns: Times }),
  total: Times,
});
export type Latency = z.infer<typeof Latency>;

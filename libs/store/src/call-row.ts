import type { Answer, Call, Usage } from '@tutorgauge/domain';
import type { CallRow } from './entities';

export type CallColumns = Omit<CallRow, 'trial_id' | 'job_id'>;

export const CALL_COLUMNS = 'step, attempt, role, model, answer, cost_usd';

/** Starts the step of an answer that came after another to the same call. It was paid for, but nothing builds on it. */
export const LATE = 'late:';

/** SQL for the calls of the trial `t`, as a JSON array or null. */
export const CALLS_OF_TRIAL = `(SELECT json_agg(c) FROM (SELECT ${CALL_COLUMNS} FROM call WHERE trial_id = t.id AND step NOT LIKE '${LATE}%' ORDER BY role DESC, length(step), step, attempt) c)`;

const NO_TOKENS: Usage = { input_uncached: 0, cache_read: 0, cache_write: 0, output: 0, reasoning: 0 };

/** Most calls use only two kinds of token, so the counts of zero are not stored. */
export function toStoredAnswer({ usage, ...answer }: Answer): CallRow['answer'] {
  return { usage: usage && Object.fromEntries(Object.entries(usage).filter(([, count]) => count !== 0)), ...answer };
}

export function toCall({ step, answer: { session_id, usage, ...answer }, ...call }: CallColumns): Call {
  return { step, ...call, ...answer, usage: usage && { ...NO_TOKENS, ...usage } };
}

import type { Call } from '@tutorgauge/domain';
import type { CallRow } from './entities';

export type CallColumns = Omit<CallRow, 'trial_id' | 'job_id'>;

export const CALL_COLUMNS = 'step, attempt, role, model, answer, cost_usd';

/** Starts the step of an answer that came after another to the same call. It was paid for, but nothing builds on it. */
export const LATE = 'late:';

/** SQL for the calls of the trial `t`, as a JSON array or null. */
export const CALLS_OF_TRIAL = `(SELECT json_agg(c) FROM (SELECT ${CALL_COLUMNS} FROM call WHERE trial_id = t.id AND step NOT LIKE '${LATE}%' ORDER BY role DESC, length(step), step, attempt) c)`;

export const toCall = ({ answer: { session_id, ...answer }, ...call }: CallColumns): Call => ({ ...call, ...answer });

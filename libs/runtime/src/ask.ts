import { describeIssues, type Ask, type Call, type CallRole, type Model } from '@tutorgauge/domain';
import type { z } from 'zod';
import type { CallService } from './call.service';
import { CallFailure } from './errors';
import type { CallAccount } from './call-account';

export const ATTEMPTS = 3;

type Reading<T> = { value: T } | { fault: string; detail?: string };

/** Asks `model` for JSON on the payer's account. The first valid answer that was ever stored for a step stands. */
export function createAsk(
  callService: Pick<CallService, 'call'>,
  account: CallAccount,
  role: CallRole,
  model: Model,
): Ask {
  return async (step, prompt, schema) => {
    const stored = await account.stored(step);
    for (const call of stored) {
      const reading = read(call, schema);
      if ('value' in reading) return reading.value;
    }
    const shape = {
      name: step
        .replace(/@.*/, '')
        .replace(/[^\w-]/g, '_')
        .slice(0, 64),
      schema,
    };
    const first = account.terms.round * ATTEMPTS;
    let tail = prompt.tail;
    for (let attempt = first; ; attempt++) {
      const call =
        stored.find((earlier) => earlier.attempt === attempt) ??
        (await callService.call(account, { role, model, step, attempt }, { ...prompt, tail, shape }));
      const reading = read(call, schema);
      if ('value' in reading) return reading.value;
      if (attempt === first + ATTEMPTS - 1) {
        throw new CallFailure(
          `${model.name} gave no valid answer in ${ATTEMPTS} tries: the last ${reading.fault}.`,
          call.text,
        );
      }
      // A model that samples greedily would give the same answer to the same prompt.
      tail = `${prompt.tail}\n\nAn earlier answer to this ${reading.fault}${reading.detail ?? ''}. Answer with the JSON alone.`;
    }
  };
}

function read<T>({ text, stop }: Call, schema: z.ZodType<T>): Reading<T> {
  if (stop === 'truncated') return { fault: 'was cut off at the output limit' };
  if (stop === 'refused') return { fault: 'was a refusal' };
  if (text.trim() === '') return { fault: 'was empty' };
  let json: unknown;
  try {
    // Models without structured output put a code fence or a sentence around the object.
    json = JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1));
  } catch {
    return { fault: 'was not JSON' };
  }
  const result = schema.safeParse(json);
  if (result.success) return { value: result.data };
  const rule = result.error.issues.find(({ code }) => code === 'custom');
  const fault = rule ? `broke a rule (${rule.message})` : 'did not fit the schema';
  return { fault, detail: `: ${describeIssues(result.error).replaceAll('<', '‹')}` };
}

import type { Ask, CallRole, Model } from '@tutorgauge/domain';
import type { CallService } from './call.service';
import { CallFailure } from './errors';
import type { CallAccount } from './call-account';
import { readAnswer } from './reading';
import { describeInvalidJudge, type ValidityService } from './validity.service';

export const ATTEMPTS = 3;

/** Asks `model` for JSON on the payer's account. The first valid answer that was ever stored for a step stands. */
export function createAsk(
  callService: Pick<CallService, 'call'>,
  account: CallAccount,
  role: CallRole,
  model: Model,
  validity?: ValidityService,
): Ask {
  return async (step, prompt, schema) => {
    const [kind = step] = step.split('@');
    const stored = await account.stored(step);
    for (const call of stored) {
      const reading = readAnswer(call, schema);
      if ('value' in reading) {
        validity?.noteValid(account, kind);
        return reading.value;
      }
    }
    const shape = {
      name: kind.replace(/[^\w-]/g, '_').slice(0, 64),
      schema,
    };
    const first = account.terms.round * ATTEMPTS;
    let tail = prompt.tail;
    for (let attempt = first; ; attempt++) {
      const call =
        stored.find((earlier) => earlier.attempt === attempt) ??
        (await callService.call(account, { role, model, step, attempt }, { ...prompt, tail, shape }));
      const reading = readAnswer(call, schema);
      if ('value' in reading) {
        validity?.noteValid(account, kind);
        return reading.value;
      }
      // A filter would block the same text again.
      if (call.blocked || attempt === first + ATTEMPTS - 1) {
        const reason = call.blocked
          ? `${model.name} ${reading.fault}.`
          : `${model.name} gave no valid answer in ${ATTEMPTS} tries: the last ${reading.fault}.`;
        const isHopeless = await validity?.noteFailure(account, kind);
        throw new CallFailure(reason, call.text, isHopeless ? describeInvalidJudge(model.name, reading) : undefined);
      }
      // A model that samples greedily would give the same answer to the same prompt.
      tail = `${prompt.tail}\n\nAn earlier answer to this ${reading.fault}${reading.detail ?? ''}. Answer with the JSON alone.`;
    }
  };
}

import { Injectable } from '@nestjs/common';
import { CallRepository } from '@tutorgauge/store';
import { LRUCache } from 'lru-cache';
import type { CallAccount } from './call-account';
import type { Invalid } from './reading';

/** A judge has this many trials in which to give one valid answer to a step. */
export const TRIALS_TO_PROVE = 8;

/** Why a run pauses when its judge has given no valid answer. */
export function describeInvalidJudge(judge: string, { fault, detail = '' }: Invalid): string {
  return (
    `${judge} has given no valid answer in ${TRIALS_TO_PROVE} or more trials: the last ${fault}${detail}. ` +
    'Correct the model or its server and resume, or choose another judge.'
  );
}

/** Tells a judge that never gives a valid answer to a step from one that only sometimes fails. */
@Injectable()
export class ValidityService {
  /** By account and step: how many trials have failed at it in this process, until one valid answer has been seen. */
  private readonly failures = new LRUCache<string, number | 'valid'>({ max: 10_000 });

  constructor(private readonly calls: CallRepository) {}

  noteValid({ owner }: CallAccount, step: string): void {
    this.failures.set(`${owner.account_id} ${step}`, 'valid');
  }

  /**
   * Notes that a trial has used up its attempts at a step, and says whether to pause. Other workers' failures are
   * counted in the database, where resuming a run clears them.
   */
  async noteFailure({ owner }: CallAccount, step: string): Promise<boolean> {
    const key = `${owner.account_id} ${step}`;
    if (this.failures.get(key) === 'valid') return false;
    const stored = await this.calls.outcomesOfStep(owner.account_id, step);
    const seen = this.failures.get(key) ?? 0;
    if (seen === 'valid' || stored.scored) {
      this.failures.set(key, 'valid');
      return false;
    }
    const pause = Math.max(seen, stored.failed) + 1 >= TRIALS_TO_PROVE;
    this.failures.set(key, pause ? 0 : seen + 1);
    return pause;
  }
}

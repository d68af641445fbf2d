import { Injectable } from '@nestjs/common';
import type { Model } from '@tutorgauge/domain';
import { RunRepository } from '@tutorgauge/store';
import { LRUCache } from 'lru-cache';
import type { CallAccount } from './call-account';

/** With no answer in between: this many failed attempts are shown on the run, and this many failed calls pause it. */
const FAULTS_TO_SHOW = 3;
const FAILURES_TO_PAUSE = 8;

const toKey = ({ owner }: CallAccount, { name }: Model): string => `${owner.account_id} ${name}`;

/** Tells a model that has stopped answering from one that fails now and then. Each process counts for itself. */
@Injectable()
export class OutageService {
  /** By account and model, since its last answer. */
  private readonly streaks = new LRUCache<string, { faults: number; failures: number }>({
    max: 10_000,
    memoMethod: () => ({ faults: 0, failures: 0 }),
  });
  private writing = Promise.resolve();

  constructor(private readonly runs: RunRepository) {}

  noteAnswer(account: CallAccount, model: Model): void {
    const faults = this.streaks.get(toKey(account, model))?.faults ?? 0;
    this.streaks.delete(toKey(account, model));
    if (faults >= FAULTS_TO_SHOW) this.show(account, null);
  }

  /** One attempt has failed. */
  noteFault(account: CallAccount, model: Model, status: number): void {
    // Resuming clears the note, and so may another process, so it is written again as the faults go on.
    if (++this.streaks.memo(toKey(account, model)).faults % FAULTS_TO_SHOW !== 0) return;
    const how = status >= 400 ? `with HTTP ${status}` : 'without a whole answer';
    this.show(account, `The latest calls to ${model.name} have all failed ${how}, and are being tried again.`);
  }

  /**
   * A call has used up its attempts. Gives the reason to pause, if it is time. Work that the user has had retried does
   * not count, or a few prompts that always fail would keep the rest of a run from starting.
   */
  noteFailure(account: CallAccount, model: Model, said: string): string | undefined {
    const streak = this.streaks.memo(toKey(account, model));
    if (account.terms.round > 0 || ++streak.failures < FAILURES_TO_PAUSE) return undefined;
    streak.failures = 0;
    return `${model.name} has failed ${FAILURES_TO_PAUSE} calls in a row, each after several attempts. Check that it is up, then resume.${said}`;
  }

  /** In order, so that an answer's clearing is never overtaken. A lost note must not fail a call. */
  private show({ owner }: CallAccount, trouble: string | null): void {
    if (owner.trial_id === null) return;
    this.writing = this.writing.then(() => this.runs.noteTrouble(owner.account_id, trouble)).catch(() => undefined);
  }
}

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  InputError,
  type Asked,
  type ModelCheck,
  type Answer,
  type Call,
  type CallRole,
  type Model,
  type Prompt,
} from '@tutorgauge/domain';
import { CallError, canBatch, CHECK_PROMPT, checkModel, computeCost, Models } from '@tutorgauge/models';
import { Telemetry, Worker } from '@tutorgauge/service';
import { BatchRepository, CallRepository, newId, ReservationRepository, type SpendingLimit } from '@tutorgauge/store';
import { z } from 'zod';
import { CallFailure, BatchPendingError, RequeueError, BlockedError } from './errors';
import { CallAccount } from './call-account';
import { OutageService } from './outage.service';
import { LeaseService, type Lease } from './lease.service';
import { requirePrice, withOutputLimit, worstCase } from './worst-case';

export interface Request {
  role: CallRole;
  model: Model;
  step: string;
  attempt: number;
}

const LONGEST_WAIT_FOR_ROOM_MS = 1000;
/** A batch can hold a budget's room for a day. A trial that has waited this long gives its slot to another run. */
const TURN_MS = 3000;

/** Makes the calls that cost money: reserves, asks, and stores the answer before anyone sees it. */
@Injectable()
export class CallService {
  constructor(
    private readonly models: Models,
    private readonly calls: CallRepository,
    private readonly reservations: ReservationRepository,
    private readonly batches: BatchRepository,
    private readonly outages: OutageService,
    private readonly leases: LeaseService,
    private readonly worker: Worker,
    private readonly telemetry: Telemetry,
  ) {}

  call(account: CallAccount, request: Request, prompt: Prompt): Promise<Call> {
    return account.track(this.pay(account, request, account.terms.repeated ? { ...prompt, once: false } : prompt));
  }

  /** Stores what a built-in player said as if it were a call, so that a replay has one history. */
  note(account: CallAccount, { model, ...request }: Request, text: string): Promise<Call> {
    const answer: Answer = { text, stop: 'complete', usage: null, first_token_ms: null, total_ms: null };
    return this.record(account, { model: model.name, cost_usd: 0, ...request, ...answer }, null);
  }

  /** Makes the one call of `models check`. It is billed to the project like any other, and its answer is not stored. */
  async check(role: CallRole, { project_id, model: asked, capped }: Asked<'replay.check'>): Promise<ModelCheck> {
    const owner = { project_id, account_id: randomUUID(), trial_id: null, cell: 0 };
    const account = new CallAccount(owner, { round: 0, bounded: capped, batch: false }, () => []);
    const model = capped ? withOutputLimit(asked) : asked;
    const most = worstCase(model, CHECK_PROMPT, false);
    const reservation = capped
      ? await this.reserve(account, model, most).catch((error: unknown) => {
          throw error instanceof BlockedError ? new InputError(error.message) : error;
        })
      : undefined;
    try {
      const check = await checkModel(model);
      const { answer, cost_usd } = check;
      if (answer) {
        const call = { ...answer, step: 'check', attempt: 0, role, model: model.name, cost_usd };
        await this.calls.record({ owner, call, charge_usd: cost_usd ?? most });
      }
      return check;
    } finally {
      if (reservation) await this.reservations.release(reservation.id).finally(() => reservation.drop());
    }
  }

  private async pay(account: CallAccount, { model: asked, ...request }: Request, prompt: Prompt): Promise<Call> {
    if (!account.wanted) throw new RequeueError();
    const { terms } = account;
    const model = terms.bounded ? withOutputLimit(asked) : asked;
    const batch = terms.batch && request.role === 'judge' && canBatch(model);
    const reservation = terms.bounded ? await this.reserve(account, model, worstCase(model, prompt, batch)) : undefined;
    try {
      return await this.send(account, { model, ...request }, prompt, batch, reservation?.id);
    } finally {
      reservation?.drop();
    }
  }

  private async send(
    account: CallAccount,
    { model, ...request }: Request,
    prompt: Prompt,
    batch: boolean,
    reservationId?: string,
  ): Promise<Call> {
    const { owner, lease } = account;
    if (batch) {
      const shape = prompt.shape && { ...prompt.shape, schema: z.toJSONSchema(prompt.shape.schema, { io: 'input' }) };
      const stored = { ...prompt, shape, max_output_tokens: model.max_output_tokens };
      await this.batches.add(owner, request.step, request.attempt, stored, reservationId);
      throw new BatchPendingError();
    }

    const id = owner.trial_id ?? owner.account_id;
    // A conversation's turns share their head. So do the judge's calls for one step, across a run.
    const cacheKey =
      request.role === 'judge'
        ? `${owner.account_id}-${request.step.split('@')[0]}`.slice(0, 64)
        : `${id}-${request.role}`;
    let answer: Answer;
    let faults = 0;
    const onFault = (status: number): void => {
      faults += 1;
      this.outages.noteFault(account, model, status);
    };
    try {
      answer = await this.models.call(model, prompt, {
        owner: id,
        cacheKey,
        signal: this.worker.abandoning,
        permit: lease,
        onFault,
      });
    } catch (error) {
      if (reservationId) await this.reservations.release(reservationId);
      if (!(error instanceof CallError)) throw this.worker.abandoning.aborted ? new RequeueError() : error;
      this.telemetry.unanswered(model, request.role);
      if (error.kind !== 'failed') throw new BlockedError(error.message);
      const pause = faults > 1 ? this.outages.noteFailure(account, model, error.said) : undefined;
      throw new CallFailure(error.message, error.raw, pause);
    }
    this.outages.noteAnswer(account, model);
    const call: Call = { model: model.name, cost_usd: computeCost(model, answer.usage), ...request, ...answer };
    this.telemetry.answered(model, call);
    return this.record(account, call, call.cost_usd ?? worstCase(model, prompt, false), reservationId);
  }

  private async record(
    account: CallAccount,
    call: Call,
    charge_usd: number | null,
    reservationId?: string,
  ): Promise<Call> {
    const { owner } = account;
    const { first, wanted } = await this.calls.record({ owner, call, charge_usd, reservationId });
    // Another worker's answer stands, and whoever takes the work next will find it.
    if (!first) throw new RequeueError();
    account.wanted &&= wanted;
    return call;
  }

  /** Gives the reservation's lease, which the caller must drop. */
  private async reserve(account: CallAccount, model: Model, usd: number): Promise<Lease | undefined> {
    try {
      requirePrice(model);
    } catch (error) {
      throw error instanceof InputError ? new BlockedError(error.message) : error;
    }
    if (usd === 0) return undefined;
    const until = account.owner.trial_id === null ? Infinity : Date.now() + TURN_MS;
    for (
      let wait = 20;
      account.wanted && !this.worker.stopping.aborted;
      wait = Math.min(wait * 1.3, LONGEST_WAIT_FOR_ROOM_MS)
    ) {
      await account.lease?.confirm();
      const id = newId();
      const answer = await this.reservations.reserve({ id, owner: account.owner, usd });
      if (answer === 'unwanted' || (answer === 'wait' && Date.now() > until)) break;
      if (answer === 'wait') await sleep(wait);
      else if (answer === 'granted') return this.leases.take('reservation', id);
      else throw new BlockedError(whySpent(answer.refused, model, usd));
    }
    throw new RequeueError();
  }
}

function whySpent({ kind, limit, spent }: SpendingLimit, model: Model, usd: number): string {
  const dollars = (amount: number): string => `$${Number(amount.toPrecision(4))}`;
  const [name, remedy] =
    kind === 'budget'
      ? ['budget', 'Continue with a larger --budget']
      : ["project's monthly cap", 'An admin can raise it with `tutorgauge projects set`'];
  return (
    `The ${name} of ${dollars(limit)} leaves no room: ${dollars(spent)} is spent, and the next call to ${model.name} ` +
    `could cost up to ${dollars(usd)}. ${remedy}.`
  );
}

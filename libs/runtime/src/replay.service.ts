import { Injectable } from '@nestjs/common';
import type { Call, Model, Turn } from '@tutorgauge/domain';
import { describeUnusable } from '@tutorgauge/models';
import { CallRepository, type Move } from '@tutorgauge/store';
import { playTurns, startPlay } from '@tutorgauge/tasks';
import type { CallAccount } from './call-account';
import { CallService } from './call.service';
import { CallFailure } from './errors';
import type { Assignment } from './trial-worker';

const turnStep = (index: number): string => `turn-${index + 1}`;

/** A tutor's empty or refused answer is its answer. A student that refuses has not played its part. */
function describeFault(call: Call): string | undefined {
  const { role, model, stop } = call;
  const refusal = stop === 'refused' && role === 'student' ? `${model} refused to play the student.` : undefined;
  return describeUnusable(model, call) ?? refusal;
}

/** Plays the turns of a replay. */
@Injectable()
export class ReplayService {
  constructor(
    private readonly callService: CallService,
    private readonly calls: CallRepository,
  ) {}

  /** Takes a trial's turns for as long as they are this role's. */
  async play(role: Turn['role'], { trial, plan, task, scene, account }: Assignment): Promise<Move> {
    const cell = plan.cells[trial.cell]!;
    const model = role === 'tutor' ? cell.tutor : plan.student!;
    const calls = await this.storedCalls(account);
    const next = await playTurns(task.protocol!, startPlay(scene, cell, calls), async (turn, index) => {
      if (turn.role !== role) return undefined;
      const previous = calls.findLast((call) => call.role === role);
      calls.push(await this.take(account, turnStep(index), turn, model, previous));
      return calls.at(-1);
    });
    return 'replay' in next ? { stage: 'judge', replay: next.replay } : { stage: next.role };
  }

  /** One turn's answer: the stored one if there is one. `previous` is this player's last in the conversation. */
  async take(account: CallAccount, step: string, turn: Turn, model: Model, previous?: Call): Promise<Call> {
    const takeSession = model.session && previous && (() => this.calls.takeSession(account.owner, previous));
    const request = { role: turn.role, model, step, attempt: account.terms.round };
    const call =
      (await account.stored(step)).find((earlier) => !describeFault(earlier) || earlier.attempt === request.attempt) ??
      (await (model.provider === 'builtin'
        ? this.callService.note(account, request, turn.builtin(model.id))
        : this.callService.call(account, request, { ...turn.prompt(), takeSession })));
    const fault = describeFault(call);
    if (fault) throw new CallFailure(fault, call.text);
    return call;
  }

  private async storedCalls(account: CallAccount): Promise<Call[]> {
    const calls: Call[] = [];
    for (;;) {
      const call = (await account.stored(turnStep(calls.length))).find((earlier) => !describeFault(earlier));
      if (!call) return calls;
      calls.push(call);
    }
  }
}

import { Injectable } from '@nestjs/common';
import type { Call, Model, Play, Turn } from '@tutorgauge/domain';
import type { Move } from '@tutorgauge/store';
import { CallService } from './call.service';
import { CallFailure } from './errors';
import type { CallAccount } from './call-account';
import type { Assignment } from './trial-worker';

const stepOf = (index: number): string => `turn-${index + 1}`;

/** A tutor's empty or refused answer is its answer. A student that refuses has not played its part. */
function faultOf({ role, model, stop }: Call): string | undefined {
  if (stop === 'truncated') return `${model} was cut off at its output limit or context. Raise its max_output_tokens.`;
  return stop === 'refused' && role === 'student' ? `${model} refused to play the student.` : undefined;
}

/** Plays the turns of a replay. */
@Injectable()
export class ReplayService {
  constructor(private readonly callService: CallService) {}

  /** Takes a trial's turns for as long as they are this role's. */
  async play(role: Turn['role'], { trial, plan, benchmark, scene, account }: Assignment): Promise<Move> {
    const { tutor, mode } = plan.cells[trial.cell]!;
    const play: Play = {
      ...scene,
      mode,
      builtinTutor: tutor.provider === 'builtin' ? tutor.id : undefined,
      answers: [],
    };
    for (let given = await this.stored(account, 0); given; given = await this.stored(account, play.answers.length)) {
      play.answers.push(given.text);
    }
    for (;;) {
      const next = benchmark.protocol.next(play);
      if ('replay' in next) return { stage: 'judge', replay: next.replay };
      if (next.role !== role) return { stage: next.role };
      const call = await this.take(
        account,
        stepOf(play.answers.length),
        next,
        role === 'tutor' ? tutor : plan.student!,
      );
      play.answers.push(call.text);
    }
  }

  /** One turn's answer: the stored one if there is one. */
  async take(account: CallAccount, step: string, turn: Turn, model: Model): Promise<Call> {
    const request = { role: turn.role, model, step, attempt: account.terms.round };
    const call =
      (await account.stored(step)).find((earlier) => !faultOf(earlier) || earlier.attempt === request.attempt) ??
      (await (model.provider === 'builtin'
        ? this.callService.note(account, request, turn.builtin(model.id))
        : this.callService.call(account, request, turn.prompt())));
    const fault = faultOf(call);
    if (fault) throw new CallFailure(fault, call.text);
    return call;
  }

  private async stored(account: CallAccount, index: number): Promise<Call | undefined> {
    return (await account.stored(stepOf(index))).find((call) => !faultOf(call));
  }
}

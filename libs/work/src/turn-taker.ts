import { Injectable } from '@nestjs/common';
import type { Call, Model, Play, Turn } from '@tutorgauge/domain';
import type { Move } from '@tutorgauge/store';
import { Caller } from './caller';
import { CallFailure } from './interruptions';
import type { Payer } from './payer';
import type { Assignment } from './trial-worker';

const stepOf = (index: number): string => `turn-${index + 1}`;

/** A tutor's empty or refused answer is its answer. A student that refuses has not played its part. */
function faultOf({ role, model, stop }: Call): string | undefined {
  if (stop === 'truncated') return `${model} was cut off at its output limit or context. Raise its max_output_tokens.`;
  return stop === 'refused' && role === 'student' ? `${model} refused to play the student.` : undefined;
}

/** Plays the turns of a replay. */
@Injectable()
export class TurnTaker {
  constructor(private readonly caller: Caller) {}

  /** Takes a trial's turns for as long as they are this role's. */
  async play(role: Turn['role'], { trial, plan, benchmark, scene, payer }: Assignment): Promise<Move> {
    const { tutor, mode } = plan.cells[trial.cell]!;
    const play: Play = {
      ...scene,
      mode,
      builtinTutor: tutor.provider === 'builtin' ? tutor.id : undefined,
      answers: [],
    };
    for (let given = await this.stored(payer, 0); given; given = await this.stored(payer, play.answers.length)) {
      play.answers.push(given.text);
    }
    for (;;) {
      const next = benchmark.protocol.next(play);
      if ('replay' in next) return { stage: 'judge', replay: next.replay };
      if (next.role !== role) return { stage: next.role };
      const call = await this.take(payer, stepOf(play.answers.length), next, role === 'tutor' ? tutor : plan.student!);
      play.answers.push(call.text);
    }
  }

  /** One turn's answer: the stored one if there is one. */
  async take(payer: Payer, step: string, turn: Turn, model: Model): Promise<Call> {
    const request = { role: turn.role, model, step, attempt: payer.terms.round };
    const call =
      (await payer.stored(step)).find((earlier) => !faultOf(earlier) || earlier.attempt === request.attempt) ??
      (await (model.provider === 'builtin'
        ? this.caller.note(payer, request, turn.builtin(model.id))
        : this.caller.call(payer, request, turn.prompt())));
    const fault = faultOf(call);
    if (fault) throw new CallFailure(fault, call.text);
    return call;
  }

  private async stored(payer: Payer, index: number): Promise<Call | undefined> {
    return (await payer.stored(stepOf(index))).find((call) => !faultOf(call));
  }
}

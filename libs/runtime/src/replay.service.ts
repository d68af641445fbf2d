import { Injectable } from '@nestjs/common';
import type { Call, Model, Turn } from '@tutorgauge/domain';
import type { Move } from '@tutorgauge/store';
import { playTurns, startPlay } from '@tutorgauge/tasks';
import type { CallAccount } from './call-account';
import { CallService } from './call.service';
import { CallFailure } from './errors';
import type { Assignment } from './trial-worker';

const turnStep = (index: number): string => `turn-${index + 1}`;

/** A tutor's empty or refused answer is its answer. A student that refuses has not played its part. */
function describeFault({ role, model, stop, blocked, discarded }: Call): string | undefined {
  if (blocked) return `${model} was blocked by its provider's safety filter (${blocked}).`;
  if (discarded) return `${model} gave an answer that its provider says to discard.`;
  if (stop === 'truncated') return `${model} was cut off at its output limit or context. Raise its max_output_tokens.`;
  return stop === 'refused' && role === 'student' ? `${model} refused to play the student.` : undefined;
}

/** Plays the turns of a replay. */
@Injectable()
export class ReplayService {
  constructor(private readonly callService: CallService) {}

  /** Takes a trial's turns for as long as they are this role's. */
  async play(role: Turn['role'], { trial, plan, task, scene, account }: Assignment): Promise<Move> {
    const cell = plan.cells[trial.cell]!;
    const model = role === 'tutor' ? cell.tutor : plan.student!;
    const play = startPlay(scene, cell, await this.storedAnswers(account));
    const next = await playTurns(task.protocol!, play, async (turn, index) =>
      turn.role === role ? (await this.take(account, turnStep(index), turn, model)).text : undefined,
    );
    return 'replay' in next ? { stage: 'judge', replay: next.replay } : { stage: next.role };
  }

  /** One turn's answer: the stored one if there is one. */
  async take(account: CallAccount, step: string, turn: Turn, model: Model): Promise<Call> {
    const request = { role: turn.role, model, step, attempt: account.terms.round };
    const call =
      (await account.stored(step)).find((earlier) => !describeFault(earlier) || earlier.attempt === request.attempt) ??
      (await (model.provider === 'builtin'
        ? this.callService.note(account, request, turn.builtin(model.id))
        : this.callService.call(account, request, turn.prompt())));
    const fault = describeFault(call);
    if (fault) throw new CallFailure(fault, call.text);
    return call;
  }

  private async storedAnswers(account: CallAccount): Promise<string[]> {
    const answers: string[] = [];
    for (;;) {
      const call = (await account.stored(turnStep(answers.length))).find((earlier) => !describeFault(earlier));
      if (!call) return answers;
      answers.push(call.text);
    }
  }
}

import {
  MomentsSettings,
  type Conversation,
  type ConversationTurn,
  type Scene,
  type Section,
  type Task,
} from '@tutorgauge/domain';
import { resolveBehaviour } from './behaviours';
import { hasGold, type Moment, type MomentTurn } from './moment';
import { protocol } from './protocol';
import { DEFAULT_MAX_TURNS, type Replay } from './replay';
import { isScreenEvent, writeTurns } from './turns';

function conversation({ item }: Scene<Moment, null>, replay: Replay | null): Conversation {
  const context = item.context.map((turn): ConversationTurn => ({
    number: turn.turn_number,
    role: isScreenEvent(turn) ? 'event' : turn.role,
    text: turn.text,
    judged: false,
  }));
  // Whatever a replayed tutor writes is its speech, even when it is dressed as a screen event.
  const played = (replay?.turns ?? []).map(({ turn_number, role, text, event }): ConversationTurn => ({
    number: turn_number,
    role: event ? 'event' : role,
    text,
    judged: true,
  }));
  const { missed } = item.provenance;
  return {
    background: item.student.context,
    turns: [...context, ...played],
    answer: item.answer ?? null,
    ...(missed && { missed: missed.metric }),
  };
}

/** Further lines are indented, so that a turn's text cannot pass for another turn. */
function turnLines(turns: MomentTurn[]): string[] {
  return turns.map((turn) => writeTurns([turn]).replace(/\r\n?|\n/g, '\n    '));
}

function describe({ item }: Scene<Moment, null>, replay: Replay | null): Section[] {
  const gold = hasGold(item) ? [`This moment calls for ${item.dimension}.`, item.rubric.hint] : [];
  const { missed } = item.provenance;
  const stop = replay && replay.ended_via !== 'MAX_TURNS' ? [`(Ended early: ${replay.ended_via})`] : [];
  return [
    { title: 'Context', lines: [item.student.context, ...turnLines(item.context)].filter(Boolean) },
    { title: 'Replay', lines: [...turnLines(replay?.turns ?? []), ...stop] },
    { title: 'Answer', lines: item.answer ? [item.answer] : [] },
    { title: 'Old miss', lines: missed ? [`The real tutor missed ${missed.metric} just after the cut.`] : [] },
    { title: 'Gold', lines: gold.filter(Boolean) },
  ].filter(({ lines }) => lines.length > 0);
}

/** The tutor takes over a real lesson at a cut, and plays a few turns with a simulated student. */
export const momentsTask: Task<Moment, Replay, null> = {
  name: 'moments',
  settings: {
    schema: MomentsSettings,
    resolve: ({ max_turns = DEFAULT_MAX_TURNS, behaviour }, players) => ({
      max_turns,
      ...(behaviour !== undefined && { behaviour: resolveBehaviour(behaviour, max_turns, players) }),
    }),
  },
  protocol,
  conversation,
  describe,
};

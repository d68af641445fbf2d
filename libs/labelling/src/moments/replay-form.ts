import { InputError, type Form, type LabelledTrial, type Vote } from '@tutorgauge/domain';
import { groupBy } from '@tutorgauge/sources/transcripts';
import { krippendorffAlpha } from '@tutorgauge/stats';
import type { Moment, MomentTurn, Replay } from '@tutorgauge/tasks/moments';
import { z } from 'zod';

const Choice = z.boolean().nullable().default(null);
export const ReplayAnswer = z.strictObject({ scaffolding: Choice, rigor: Choice, over_scaffolding: Choice });
export type ReplayAnswer = z.infer<typeof ReplayAnswer>;

export interface ReplayView {
  context: MomentTurn[];
  replay: MomentTurn[];
}

type Trial = LabelledTrial<Moment, Replay, null>;

const TITLES = { scaffolding: 'Scaffolded', rigor: 'Pushed for rigor', over_scaffolding: 'Over-scaffolded' };
const LABELS = ReplayAnswer.keyof().options;

export const replayForm: Form<Trial, ReplayAnswer> = {
  answer: ReplayAnswer,
  getKey: ({ key }) => key,
  outline({ row, own: [vote] }) {
    const title = row.item.context.findLast(({ role }) => role === 'student')?.text ?? '';
    return { title, status: vote ? (vote.handed_in ? 'done' : 'started') : 'open', note: '' };
  },
  view: ({ row }): ReplayView => ({ context: row.item.context, replay: row.replay.turns }),
  check(_, { part, answer, handed_in }) {
    if (part !== '') throw new InputError('A replay has no parts. Leave "part" out.');
    if (handed_in && LABELS.some((label) => answer?.[label] === null))
      throw new InputError('Answer all three questions.');
  },
  progress(votes) {
    const shared = [...groupBy(votes, ({ key }) => key).values()].filter((unit) => unit.length > 1);
    return {
      counts: [{ title: 'Labelled by two teachers or more', count: shared.length }],
      agreement: LABELS.map((label) => ({
        title: TITLES[label],
        method: "Krippendorff's alpha",
        value: krippendorffAlpha(shared.map((unit) => unit.map(({ answer }) => String(answer[label])))),
        n: shared.length,
      })),
    };
  },
};

/** Each label goes by the majority. A tied one is null, which `calibrate` reads as not asked. */
export function labelRow({ key, item, replay }: Trial, votes: Vote<ReplayAnswer>[]): object {
  const labels = LABELS.map((label) => {
    const lead = votes.reduce((sum, { answer }) => sum + (answer[label] ? 1 : -1), 0);
    return [label, lead === 0 ? null : lead > 0] as const;
  });
  const spoken = (turns: MomentTurn[]): object[] => turns.map(({ role, text }) => ({ role, text }));
  return {
    id: key,
    context: spoken(item.context),
    replay: spoken(replay.turns),
    gold: item.dimension,
    answer: item.answer,
    labels: Object.fromEntries(labels),
  };
}

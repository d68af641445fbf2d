import { InputError, type Conversation, type Form, type LabelQuestion } from '@tutorgauge/domain';
import { groupBy } from '@tutorgauge/sources/transcripts';
import { krippendorffAlpha } from '@tutorgauge/stats';
import { z } from 'zod';

/** An option's value, by its question's name. */
const SampleAnswer = z.record(z.string(), z.string());
export type SampleAnswer = z.infer<typeof SampleAnswer>;

export interface SampleView {
  conversation: Conversation;
  questions: LabelQuestion[];
}

/** A drawn trial, with nothing of its tutor or verdicts. */
export type SampledTrial = SampleView & { key: string };

/** Teachers answer what the run's scorers ask of the judge. */
export const sampleForm: Form<SampledTrial, SampleAnswer> = {
  answer: SampleAnswer,
  getKey: ({ key }) => key,
  outline({ row, own: [vote], votes }) {
    const { turns } = row.conversation;
    const title = (turns.findLast(({ role, judged }) => role === 'student' && !judged) ?? turns[0])?.text ?? '';
    if (vote) return { title, status: vote.handed_in ? 'done' : 'started', note: '' };
    if (votes.length === 0) return { title, status: 'open', note: '' };
    return { title, status: 'closed', note: 'Another teacher has labelled it, so it needs no more.' };
  },
  view: ({ row: { conversation, questions } }): SampleView => ({ conversation, questions }),
  check({ row: { questions } }, { part, answer, handed_in }) {
    if (part !== '') throw new InputError('A conversation has no parts. Leave "part" out.');
    const given = Object.entries(answer ?? {});
    for (const [name, value] of given) {
      const options = questions.find((question) => question.name === name)?.options.map((option) => option.value);
      if (!options) throw new InputError(`The questions are ${questions.map((one) => one.name).join(', ')}.`);
      if (!options.includes(value)) throw new InputError(`Answer ${name} with one of ${options.join(', ')}.`);
    }
    if (handed_in && given.length < questions.length) throw new InputError('Answer every question.');
  },
  progress(votes) {
    const shared = [...groupBy(votes, ({ key }) => key).values()].filter((unit) => unit.length > 1);
    const names = new Set(votes.flatMap(({ answer }) => Object.keys(answer)));
    return {
      counts: [{ title: 'Labelled by two teachers or more', count: shared.length }],
      agreement: [...names].sort().map((name) => {
        const units = shared
          .map((unit) => unit.flatMap(({ answer }) => answer[name] ?? []))
          .filter((unit) => unit.length > 1);
        const title = name.slice(name.lastIndexOf('/') + 1).replaceAll('_', ' ');
        return { title, method: "Krippendorff's alpha", value: krippendorffAlpha(units), n: units.length };
      }),
    };
  },
};

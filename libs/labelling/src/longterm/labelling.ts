import { InputError, type BuildContext, type Building, type Labelling } from '@tutorgauge/domain';
import type { StoredDataset, Vote } from '@tutorgauge/domain';
import { buildFromExperts, ExpertRow } from '@tutorgauge/sources/answers';
import { share, type QuestionBank, type Case, type Replay } from '@tutorgauge/tasks/longterm';
import { caseForm, cleanAnswer, isSettled, votesByCase, type CaseAnswer } from './case-form';

/** Only settled cases get new gold. Its texts are the arbiter's where there was one, and else the first expert's. */
async function* freeze(dataset: StoredDataset<Case>, votes: Vote<CaseAnswer>[], { key }: BuildContext): Building<Case> {
  const settled = new Map([...votesByCase(votes)].filter(([, all]) => isSettled(all)));
  if (settled.size === 0)
    throw new InputError('No case is settled yet. One needs two experts who agree, or an arbiter.');
  const bank = await share(dataset);
  const texts = new Map<Vote, CaseAnswer>();
  for await (const { item } of dataset.items()) {
    const all = settled.get(item.key) ?? [];
    const author = all.at(all.length > 2 ? -1 : 0);
    if (author) texts.set(author, await cleanAnswer(author.answer, item, bank, key));
  }
  const rows = votes
    .filter((vote) => settled.has(vote.key))
    .map((vote) => ({
      key: vote.key,
      annotator: vote.annotator,
      diagnosis: vote.answer.diagnosis,
      ...texts.get(vote),
    }));
  return yield* buildFromExperts(dataset, ExpertRow.array().parse(rows), key);
}

export const labelling: Labelling<Case, Replay, QuestionBank> = {
  datasets: { kind: 'case', form: async (dataset) => caseForm(await share(dataset)), freeze },
};

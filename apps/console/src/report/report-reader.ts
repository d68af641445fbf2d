import { takeExcerpt, type ReportData, type ReportedRun, type TrialQuery, type TrialSummary } from '@tutorgauge/domain';
import type { Reader } from '../api/reader';
import { formatVersion } from '../shell/address';

const PAGE = 50;

const readExcerpt = ({ conversation }: Pick<ReportedRun['trials'][number], 'conversation'>): string | undefined =>
  conversation && takeExcerpt(conversation);

function fits(trial: TrialSummary, query: Partial<TrialQuery>): boolean {
  const { cursor, order, with_mark, without_mark } = query;
  return (
    (cursor === undefined || (order === 'desc' ? trial.position < Number(cursor) : trial.position > Number(cursor))) &&
    (['cell', 'item', 'label', 'stage'] as const).every(
      (name) => query[name] === undefined || query[name] === trial[name],
    ) &&
    (with_mark === undefined || Boolean(trial.marks?.[with_mark])) &&
    (without_mark === undefined || !trial.marks?.[without_mark])
  );
}

/** Answers the views from the data in the file, as the server would. */
export function reportReader({ runs, boards }: ReportData): Reader {
  function find(what: string, isIt: (run: ReportedRun['run']) => boolean): Promise<ReportedRun> {
    const found = runs.find(({ run }) => isIt(run));
    return found ? Promise.resolve(found) : Promise.reject(new Error(`This report does not hold ${what}.`));
  }
  const byId = (id: string): Promise<ReportedRun> => find(`the run ${id}`, (run) => run.id === id);
  return {
    getRun: async ({ id }) => (await byId(id)).run,
    getDataset: ({ name }) => find(`the dataset ${name}`, (run) => formatVersion(run.dataset) === name),
    leaderboard: () => Promise.resolve({ boards }),
    async listTrials({ id, query = {} }) {
      const fitting = (await byId(id)).trials.filter((trial) => fits(trial, query));
      const items = (query.order === 'desc' ? fitting.reverse() : fitting)
        .slice(0, query.limit ?? PAGE)
        .map((trial) => ({ ...trial, excerpt: readExcerpt(trial) }));
      return { items, next_cursor: items.length < fitting.length ? String(items.at(-1)!.position) : null };
    },
    async listMisses({ id, query }) {
      const misses = (await byId(id)).trials
        .filter(({ cell }) => cell === (query?.cell ?? cell))
        .flatMap(({ position, cell, item, key, misses, conversation }) =>
          misses.map((miss) => ({ position, cell, item, key, excerpt: readExcerpt({ conversation }), ...miss })),
        )
        .filter(({ metric }) => metric === query?.metric)
        .sort((a, b) => a.value - b.value);
      const rest = misses.slice(misses.findIndex(({ position }) => String(position) === query?.cursor) + 1);
      const items = rest.slice(0, PAGE);
      return { items, next_cursor: items.length < rest.length ? String(items.at(-1)!.position) : null };
    },
    async getTrial({ id, position }) {
      const { trials, scenes, selection } = await byId(id);
      const trial = trials.find((each) => each.position === Number(position));
      if (!trial) throw new Error(`This report does not hold trial ${position}. ${selection ?? ''}`);
      const conversation = { background: '', turns: [], answer: null };
      return {
        replay: null,
        verdict: null,
        verdicts: [],
        conversation,
        calls: [],
        sections: [],
        scene: scenes[trial.item],
        ...trial,
      };
    },
  };
}

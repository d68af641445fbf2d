import { splitAtJudged, canMiss, type Conversation, type ConversationTurn, type Plan } from '@tutorgauge/domain';
import { Scoring } from '@tutorgauge/scorers';
import type { TaggedTrial } from '@tutorgauge/store';

export type FlatRow = Record<string, string | number | null>;
type Column = [name: string, value: FlatRow[string]];

const SPEAKERS = { tutor: 'Tutor', student: 'Student', event: 'Event' };

/** A turn's later lines are indented, so that none can pass for another speaker's. */
const writeTurns = (turns: ConversationTurn[]): string =>
  turns.map(({ role, text }) => `${SPEAKERS[role]}: ${text.replace(/\r\n?|\n/g, '\n  ')}`).join('\n');

/** A name that an earlier column has gets the prefix. */
function addColumns(row: Map<string, FlatRow[string]>, prefix: string, columns: Column[]): void {
  for (const [name, value] of columns) {
    let free = name;
    while (row.has(free)) free = prefix + free;
    row.set(free, value);
  }
}

/** Every trial of a run gets the same columns. Without a conversation, none of them holds text. */
export function toFlatRow(
  { id, plan }: { id: string; plan: Plan },
  tagNames: string[],
  trial: TaggedTrial,
  conversation: Conversation | null,
): FlatRow {
  const { marks, failure } = trial;
  const { tutor, mode } = plan.cells[trial.cell]!;
  const scoring = Scoring.load(plan);
  const row = new Map<string, FlatRow[string]>(
    Object.entries({
      ...{ run_id: id, trial: trial.position, item_id: trial.key, tutor: tutor.name, mode: mode.name },
      ...{ repeat: trial.repeat, gold: trial.label, cluster: trial.cluster, judge: plan.judge.name },
      ...{ stage: trial.stage, failed_at: failure?.role ?? null },
    }),
  );
  const means = scoring.metrics.flatMap((metric) => ('sum' in metric ? metric : []));
  addColumns(
    row,
    'metric_',
    means.map(({ name, sum, count }) => [name, marks?.[count] ? (marks[sum] ?? 0) / marks[count] : null]),
  );
  addColumns(
    row,
    'tag_',
    tagNames.map((name) => [name, Object.hasOwn(trial.tags, name) ? trial.tags[name]! : null]),
  );
  const misses = scoring.misses(trial.verdicts, marks);
  for (const { name } of scoring.criteria.filter(canMiss)) {
    const miss = misses.find(({ metric }) => metric === name);
    const fields = conversation ? (['turn', 'quotation', 'note'] as const) : (['turn'] as const);
    addColumns(
      row,
      'miss_',
      fields.map((field) => [`${name}_${field}`, miss?.[field] ?? null]),
    );
  }
  if (conversation) {
    const [context, rest] = splitAtJudged(conversation.turns);
    addColumns(row, 'text_', [
      ['failure', failure?.reason ?? null],
      ['context', writeTurns(context)],
      ['conversation', writeTurns(rest)],
    ]);
  }
  return Object.fromEntries(row);
}

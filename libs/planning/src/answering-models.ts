import type { Caveat, Model, WorkStage } from '@tutorgauge/domain';
import type { PlannedRun } from './comparability';

/** A release's date or number: `-2026-04-23`, `-20260423`, `@20260423`, `-0613`, `-05-20`, `-001`. */
const SNAPSHOT = /[-@](\d{4}-\d\d-\d\d|\d{8}|\d\d-\d{4}|\d\d-\d\d|\d{4}|0\d\d)$/;
const NAMES_SHOWN = 5;

/** Without what hosts add to one model's name: a vendor, a region, a routing variant, a file type. */
function normalise(id: string): string {
  return id
    .toLowerCase()
    .replace(/^.*\/|^(\w+\.)?(anthropic|openai)\./g, '')
    .replace(/(-v\d+:\d+|[:-]latest|:(free|nitro|floor|online|exacto)|\.gguf)$/, '')
    .replaceAll('.', '-');
}

/** A dated snapshot is the model that its undated name asks for. Another snapshot than the one asked for is not. */
function isSameModel(asked: string, answered: string): boolean {
  const [wanted, given] = [normalise(asked), normalise(answered)];
  return wanted === given || wanted.replace(/-0$/, '') === given.replace(SNAPSHOT, '');
}

/** A `url` tutor names no model. Nor does an Azure deployment, unless it was called after one. */
function namesModel({ provider, id, base_url = '' }: Model): boolean {
  return provider !== 'url' && (!/\.azure\.|\/openai\/deployments\//.test(base_url) || /^(gpt-|o)\d/.test(id));
}

function listAnswers(
  { summary }: PlannedRun,
  role: WorkStage,
  { name }: Model,
): { answered_by: string; calls: number }[] {
  return (summary?.answered_by ?? []).filter((each) => each.role === role && each.model === name);
}

/** Warns of each model that was answered for by another, or by more than one. */
export function answeringCaveats(run: PlannedRun): Caveat[] {
  const { cells, student, judge } = run.plan;
  const tutors = new Map(cells.map(({ tutor }) => [tutor.name, tutor]));
  const parts = { tutor: [...tutors.values()], student: student ? [student] : [], judge: [judge] };
  return (Object.entries(parts) as [WorkStage, Model[]][]).flatMap(([role, models]) =>
    models.flatMap((model) => {
      const answers = listAnswers(run, role, model);
      const others = answers.filter(({ answered_by }) => namesModel(model) && !isSameModel(model.id, answered_by));
      const list = (some: typeof answers): string =>
        some
          .slice(0, NAMES_SHOWN)
          .map(({ answered_by, calls }) => `${answered_by} (${calls} ${calls === 1 ? 'call' : 'calls'})`)
          .join(', ');
      const texts = {
        other_model:
          others.length > 0 &&
          `The ${role} ${model.name} asked for ${model.id}, and was answered by ${list(others)}. The scores, and perhaps the price, are not those of the model that was asked for.`,
        model_changed:
          answers.length > 1 &&
          `The model behind the ${role} ${model.name} changed within the run: ${list(answers)}. The scores mix them.`,
      };
      return Object.entries(texts).flatMap(([code, text]) => (text ? { code, text } : []));
    }),
  );
}

/** Warns when runs were judged by different models under one name. A run that recorded none says nothing. */
export function judgeCaveats(runs: PlannedRun[]): Caveat[] {
  const judges = runs.map((run) =>
    listAnswers(run, 'judge', run.plan.judge)
      .map(({ answered_by }) => answered_by)
      .sort()
      .join(' with '),
  );
  const distinct = [...new Set(judges.filter(Boolean))];
  if (distinct.length < 2) return [];
  const text = `The runs' judges were answered by different models (${distinct.slice(0, NAMES_SHOWN).join('; ')}), which can itself move a score. \`tutorgauge runs rejudge ID --fresh\` judges the older run with today's.`;
  return [{ code: 'judge_model_differs', text }];
}

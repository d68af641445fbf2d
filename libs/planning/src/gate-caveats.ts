import type { Caveat } from '@tutorgauge/domain';
import { Scoring } from '@tutorgauge/scorers';
import { decisionCaveats } from './caveats';
import type { PlannedRun } from './comparability';

/**
 * What a reader of a gate must know, and first what it did not check. `checked` names the metrics that it has a check
 * of, and `skipped` says why others could not be held against the baseline.
 */
export function gateCaveats(
  run: PlannedRun,
  baseline: PlannedRun | undefined,
  checked: Set<string>,
  skipped: Map<string, string>,
): Caveat[] {
  const { scorers, metrics } = Scoring.load(run.plan);
  const essentials = scorers.find(({ spec }) => spec.name === 'essentials');
  const leftOut = (essentials?.scorer.metrics ?? [])
    .filter(({ name }) => !checked.has(name) && !skipped.has(name))
    .map(({ title }) => title);
  const texts = {
    no_threshold: checked.size === 0 && 'With no --min, --max-misses or --baseline, no score was checked.',
    no_essentials:
      !essentials &&
      `Maths and safety were not checked, since the run lacks the essentials rubric. \`tutorgauge runs rejudge ${run.id} --rubric essentials\` adds it.`,
    essentials_left_out:
      leftOut.length > 0 &&
      `Of the essentials, this gate did not check ${leftOut.join(', ')}. --max-misses counts their misses.`,
  };
  return [
    ...Object.entries(texts).flatMap(([code, text]) => (text ? { code, text } : [])),
    ...metrics
      .filter(({ name }) => skipped.has(name))
      .map(({ name, title }) => ({
        code: 'not_checked',
        text: `${title} was not checked against the baseline. ${skipped.get(name)}`,
      })),
    ...decisionCaveats(baseline ? [run, baseline] : [run]),
  ];
}

import type { ReportedRun, Trial, TrialSummary } from '@tutorgauge/domain';
import { seeded } from '@tutorgauge/stats';

export interface SizeLimit {
  trials: number;
  /** Of the trials and their scenes, as JSON. */
  bytes: number;
}

export interface TrialSource {
  outcomes:
    | AsyncIterable<Pick<TrialSummary, 'position' | 'item' | 'stage'>>
    | Iterable<Pick<TrialSummary, 'position' | 'item' | 'stage'>>;
  read(position: number): Promise<ReportedRun['trials'][number] & Partial<Pick<Trial, 'scene'>>>;
}

/** Failures come first, since a draw could miss them all, but take no more than this share of the trials. */
const FAILED_SHARE = 0.025;

const countBytes = (value: unknown): number => Buffer.byteLength(JSON.stringify(value) ?? '');
const count = (number: number): string => number.toLocaleString('en');

/** The trials that fit in a report. Items are drawn whole, so that every tutor can be read on the same ones. */
export async function selectTrials(
  source: TrialSource,
  sizeLimit: SizeLimit,
): Promise<Pick<ReportedRun, 'trials' | 'scenes' | 'selection'>> {
  const byItem = new Map<number, number[]>();
  const failed: number[] = [];
  for await (const { position, item, stage } of source.outcomes) {
    if (!byItem.get(item)?.push(position)) byItem.set(item, [position]);
    if (stage === 'failed' && failed.length < sizeLimit.trials * FAILED_SHARE) failed.push(position);
  }
  const positions = new Set([
    ...failed,
    ...seeded('report')
      .shuffle([...byItem.values()])
      .flat(),
  ]);

  const trials: ReportedRun['trials'] = [];
  const scenes: ReportedRun['scenes'] = {};
  let bytes = 0;
  for (const position of positions) {
    const { scene, ...trial } = await source.read(position);
    bytes += countBytes(trial) + (trial.item in scenes ? 0 : countBytes(scene));
    if (trials.length >= sizeLimit.trials || bytes > sizeLimit.bytes) break;
    trials.push(trial);
    scenes[trial.item] = scene;
  }
  const first = failed.length > 0 ? `up to ${count(failed.length)} of the first to fail, then ` : '';
  const selection =
    `This report holds ${count(trials.length)} of the run’s ${count(positions.size)} trials: ${first}those of items ` +
    'drawn at random, until the file was full. The scores rest on the whole run.';
  return {
    trials: trials.sort((a, b) => a.position - b.position),
    scenes,
    selection: trials.length < positions.size ? selection : null,
  };
}

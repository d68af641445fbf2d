import { Injectable } from '@nestjs/common';
import { benchmarkNamed } from '@tutorgauge/benchmarks';
import { InputError } from '@tutorgauge/domain';
import { SceneService } from '@tutorgauge/runtime';
import { TaggedTrialRepository, type RunRow } from '@tutorgauge/store';
import { stringify } from 'csv-stringify/sync';
import { toFlatRow, type FlatRow } from './flat-rows';

export type RowFormat = 'csv' | 'jsonl';

/** A negative number is no formula, even as a tag's value. */
function writeCell(cell: string | number): string | { value: string; escape_formulas: boolean } {
  const value = String(cell);
  return /^-\d+(\.\d+)?(e-?\d+)?$/.test(value) ? { value, escape_formulas: false } : value;
}

function writeRow(row: FlatRow, format: RowFormat, isFirst: boolean): string {
  if (format === 'jsonl') return `${JSON.stringify(row)}\n`;
  const records = [...(isFirst ? [Object.keys(row)] : []), Object.values(row)];
  return stringify(records, {
    escape_formulas: true,
    quoted_match: /[\r\n]/,
    cast: { string: writeCell, number: writeCell },
  });
}

/** A run as one flat row for each trial. */
@Injectable()
export class FlatExportService {
  constructor(
    private readonly trials: TaggedTrialRepository,
    private readonly scenes: SceneService,
  ) {}

  /** The file's lines, read from the store as they are taken. */
  async lines(run: RunRow, format: RowFormat, text: boolean): Promise<AsyncIterable<string>> {
    if (!run.has_trials) throw new InputError(`Run ${run.id} has no trials yet. Export it once it has begun.`);
    const { task } = benchmarkNamed(run.plan.benchmark);
    const tagNames = (await this.trials.tags(run)).map(({ name }) => name);
    const [shared, { settings }] = [text ? await this.scenes.shared(run.dataset) : null, run.plan];
    const trials = this.trials.each(run, { text });
    return (async function* () {
      let isFirst = true;
      for await (const trial of trials) {
        const scene = trial.data === null ? null : { item: JSON.parse(trial.data) as unknown, shared, settings };
        const conversation = scene && task.conversation(scene, trial.replay);
        yield writeRow(toFlatRow(run, tagNames, trial, conversation), format, isFirst);
        isFirst = false;
      }
    })();
  }
}

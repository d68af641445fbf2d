import { InputError, type InputFile } from '@tutorgauge/domain';
import { readJsonLines } from '@tutorgauge/readers';
import { DEFAULT_MAX_TURNS } from '@tutorgauge/tasks/moments';
import { z } from 'zod';
import { publishedModels } from './published';
import { readResultFolder, resultFolders, type Imported } from './result-folder';
import { Exchange, replayFrom, Score, verdictFrom } from './upstream-records';

/** A row of `benchmark_520.jsonl`. Its one score may stand alone or in a list. */
const PublishedReplay = z.object({
  tutor_model: z.string(),
  prompt_mode: z.string(),
  scenario_id: z.string(),
  exchange: Exchange.nullish(),
  annotation: z.object({ annotations: z.preprocess((value) => [value ?? []].flat(), z.array(Score).max(1)) }).nullish(),
});

async function readPublishedReplays(files: InputFile[]): Promise<Imported[]> {
  const cells = new Map<string, Imported>();
  for (const file of files) {
    for await (const { value: row } of readJsonLines(file, PublishedReplay)) {
      const name = JSON.stringify([row.tutor_model, row.prompt_mode]);
      const cell = cells.get(name) ?? {
        tutor: row.tutor_model,
        mode: row.prompt_mode,
        student: publishedModels.student,
        judge: publishedModels.judge,
        settings: { max_turns: DEFAULT_MAX_TURNS, taxonomy: false },
        trials: [],
      };
      cells.set(name, cell);
      const score = row.annotation?.annotations[0];
      cell.trials.push({
        key: row.scenario_id,
        repeat: 1,
        replay: row.exchange ? replayFrom(row.exchange) : null,
        verdict: score ? verdictFrom(score) : null,
      });
    }
  }
  return [...cells.values()];
}

/** Each key by itself and, where that names only one item, without its `set:` prefix. */
function mapSpellings(keys: ReadonlySet<string>): Map<string, string | null> {
  const spellings = new Map<string, string | null>();
  for (const key of keys) {
    const bare = key.slice(key.indexOf(':') + 1);
    spellings.set(bare, spellings.has(bare) ? null : key);
  }
  for (const key of keys) spellings.set(key, key);
  return spellings;
}

function matchItems(cells: Imported[], keys: ReadonlySet<string>): void {
  const spellings = mapSpellings(keys);
  const unknown = new Set<string>();
  for (const { tutor, mode, trials } of cells) {
    const seen = new Set<string>();
    for (const trial of trials) {
      const key = spellings.get(trial.key);
      if (key) trial.key = key;
      else unknown.add(trial.key);
      if (seen.has(`${trial.repeat} ${trial.key}`)) {
        throw new InputError(`The results of ${tutor} in mode ${mode} hold ${trial.key} twice. Remove the copy.`);
      }
      seen.add(`${trial.repeat} ${trial.key}`);
    }
  }
  if (unknown.size > 0) {
    const more = unknown.size > 5 ? ` and ${unknown.size - 5} more` : '';
    throw new InputError(
      `The results name moments that are not in this dataset: ${[...unknown].slice(0, 5).join(', ')}${more}. ` +
        'Give the dataset that they were run on with --dataset.',
    );
  }
}

/** Everything is checked before the first cell is given out, so nothing is half-imported. */
export async function* importResults(files: InputFile[], keys: ReadonlySet<string>): AsyncIterable<Imported> {
  const cells: Imported[] = [];
  for (const [folder, members] of resultFolders(files)) cells.push(await readResultFolder(folder, members));
  // A copy of the published repository holds other JSON Lines files beside the replays.
  const named = files.filter(({ name }) => /(?:^|\/)benchmark_520[^/]*\.jsonl$/.test(name));
  const rest = cells.length > 0 ? [] : files.filter(({ name }) => files.length === 1 || name.endsWith('.jsonl'));
  cells.push(...(await readPublishedReplays(named.length > 0 ? named : rest)));
  if (cells.length === 0) {
    throw new InputError(
      'No results were found. Give folders that hold config.json, transcripts/ and scores/, or benchmark_520.jsonl.',
    );
  }
  matchItems(cells, keys);
  yield* cells;
}

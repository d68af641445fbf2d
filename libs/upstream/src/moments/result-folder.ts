import { InputError } from '@tutorgauge/domain';
import type { ImportedCell, InputFile } from '@tutorgauge/domain';
import { errorAt, readJson } from '@tutorgauge/readers';
import { findExclusion, type Verdict } from '@tutorgauge/scorers/moments';
import { DEFAULT_MAX_TURNS, type Replay } from '@tutorgauge/tasks/moments';
import { z } from 'zod';
import { CLASSIFIED_PATH, readClassified, type Classified } from './classified';
import { Exchange, replayFrom, Score, verdictFrom } from './upstream-records';

export type Imported = ImportedCell<Replay, Verdict>;

const MOST_TRIALS = 1000;
const MEMBER = /(?:^|\/)(config\.json|summary\.json|taxonomy\/classified\.csv|(?:transcripts|scores)\/[^/]+\.json)$/;

const Name = z.string().nullish();
/** A model is named, or described by an object that names it. */
const ModelName = z.preprocess((value) => (value instanceof Object && 'model' in value ? value.model : value), Name);
const Config = z.object({
  tutor: ModelName,
  mode: Name,
  student: ModelName,
  scorer: ModelName,
  max_turns: z.int().min(1).max(99).nullish(),
  trials: z.int().min(1).max(MOST_TRIALS).nullish(),
});
const Summary = z.object({
  tutor_model: Name,
  mode: Name,
  failed_scenarios: z.array(z.object({ id: z.string() })).nullish(),
});
const TranscriptFile = Exchange.extend({ scenario_id: z.string(), tutor_model: Name });
const ScoreFile = Score.extend({ scenario_id: z.string() });

/** The files of each result folder, by their path within it. */
export function resultFolders(files: InputFile[]): Map<string, Map<string, InputFile>> {
  const folders = new Map<string, Map<string, InputFile>>();
  for (const file of files) {
    const path = MEMBER.exec(file.name)?.[1];
    // macOS puts a `._NAME` file beside each file that it copies to another file system.
    if (!path || path.includes('/._')) continue;
    const folder = file.name.slice(0, -path.length);
    folders.set(folder, (folders.get(folder) ?? new Map<string, InputFile>()).set(path, file));
  }
  return folders;
}

function parseRepeat(file: InputFile, id: string): number {
  const repeat = file.name.endsWith(`/${id}.json`) ? 1 : Number(/_t([1-9]\d*)\.json$/.exec(file.name)?.[1] ?? 1);
  if (repeat > MOST_TRIALS) throw errorAt(file, undefined, `its trial number is past the limit of ${MOST_TRIALS}.`);
  return repeat;
}

function classify({ key, repeat, verdict }: Imported['trials'][number], categories: Classified): void {
  if (!verdict) return;
  const ids = [`${key}_t${repeat}`, key, key.slice(key.indexOf(':') + 1)];
  for (const statement of verdict.statements) {
    statement.category = ids.map((id) => categories(id, statement.text)).find(Boolean) ?? null;
  }
  const { statements } = verdict;
  verdict.unclassified = statements.every((one) => !one.category) && statements.some((one) => !findExclusion(one.text));
}

/** One cell. Its keys are the ids as the files spell them. */
export async function readResultFolder(folder: string, files: Map<string, InputFile>): Promise<Imported> {
  const [configFile, summaryFile, classifiedFile] = ['config.json', 'summary.json', CLASSIFIED_PATH].map((path) =>
    files.get(path),
  );
  const config = configFile && (await readJson(configFile, Config));
  const summary = summaryFile && (await readJson(summaryFile, Summary));
  let tutor = config?.tutor ?? summary?.tutor_model;

  const trials = new Map<string, Imported['trials'][number]>();
  const findOrAddTrial = (key: string, repeat: number): Imported['trials'][number] => {
    const trial = trials.get(`${repeat} ${key}`) ?? { key, repeat, replay: null, verdict: null };
    trials.set(`${repeat} ${key}`, trial);
    return trial;
  };
  const seen = new Set<string>();
  const claim = (kind: string, file: InputFile, id: string): Imported['trials'][number] => {
    const repeat = parseRepeat(file, id);
    if (seen.has(`${kind} ${repeat} ${id}`)) {
      throw errorAt(file, undefined, 'another file in its folder has the same scenario_id and trial. Remove the copy.');
    }
    seen.add(`${kind} ${repeat} ${id}`);
    return findOrAddTrial(id, repeat);
  };
  for (const [path, file] of files) {
    if (path.startsWith('transcripts/')) {
      const transcript = await readJson(file, TranscriptFile);
      tutor ??= transcript.tutor_model;
      claim('transcript', file, transcript.scenario_id).replay = replayFrom(transcript);
    } else if (path.startsWith('scores/')) {
      const score = await readJson(file, ScoreFile);
      claim('score', file, score.scenario_id).verdict = verdictFrom(score);
    }
  }
  // A failed replay leaves no file, and the summary does not say which trial it was: it is each one that is missing.
  for (const id of new Set(summary?.failed_scenarios?.map((failed) => failed.id))) {
    for (let repeat = 1; repeat <= (config?.trials ?? 1); repeat++) findOrAddTrial(id, repeat);
  }

  const place = folder || 'The results folder';
  if (trials.size === 0)
    throw new InputError(`${place} has nothing in transcripts/ or scores/. Import a whole folder.`);
  if (!tutor) throw new InputError(`${place} does not name its tutor. Import it with its config.json.`);
  if (classifiedFile) {
    const categories = await readClassified(classifiedFile);
    for (const trial of trials.values()) classify(trial, categories);
  }
  return {
    tutor,
    mode: config?.mode ?? summary?.mode ?? 'unknown',
    student: config?.student ?? null,
    judge: config?.scorer ?? 'unknown',
    settings: { max_turns: config?.max_turns ?? DEFAULT_MAX_TURNS, taxonomy: classifiedFile !== undefined },
    trials: [...trials.values()],
  };
}

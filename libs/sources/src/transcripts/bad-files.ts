import {
  InputError,
  type Building,
  type FileRole,
  type InputFile,
  type Source,
  type SourceInput,
} from '@tutorgauge/domain';
import { readTranscripts } from '@tutorgauge/readers';
import { readAnnotations } from './annotation-files';

const MOST_NAMED = 50;

/**
 * The upload without its files of this role, and of annotations, that cannot be read, and what is wrong with each. An
 * unknown tutor is no fault of a file. A bad roster is never left out, since names would then be missed.
 */
export async function sortFiles(
  { files, ...source }: SourceInput,
  role: FileRole,
  signal?: AbortSignal,
): Promise<{ good: SourceInput; problems: string[] }> {
  const bad = new Map<InputFile, string>();
  const onBadFile = (file: InputFile, problem: string): void => void bad.set(file, problem);
  const reading = readTranscripts(files[role] ?? [], { ...source.options, anyCast: true, onBadFile });
  while (!(await reading.next()).done) signal?.throwIfAborted();
  for (const file of files.annotations ?? []) {
    await readAnnotations([file], true, source.options.date_order).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      onBadFile(file, error.message);
    });
  }
  const kept = Object.entries(files).map(([name, all]) => [name, all.filter((file) => !bad.has(file))] as const);
  return { good: { ...source, files: Object.fromEntries(kept) }, problems: [...bad.values()] };
}

function listProblems(problems: string[]): string {
  const more = problems.length > MOST_NAMED ? [`And ${problems.length - MOST_NAMED} more files.`] : [];
  return [...problems.slice(0, MOST_NAMED), ...more].join('\n');
}

/** Has a build go on without its bad files if it is asked to, and otherwise name them all when it meets the first. */
export function withBadFiles<Item>(role: FileRole, build: Source<Item>['build']): Source<Item>['build'] {
  return async function* (source, context): Building<Item> {
    if (source.options.skip_bad_files) {
      const { good, problems } = await sortFiles(source, role);
      if (problems.length === 0) return yield* build(source, context);
      if (!good.files[role]?.length) throw new InputError(listProblems(problems));
      const built = yield* build(good, context);
      // A finding is stored in the clear, and a file's name may hold a child's.
      const finding = { title: 'Files', figures: { left_out_as_unreadable: problems.length }, notes: [] };
      return { ...built, findings: [...built.findings, finding] };
    }
    try {
      return yield* build(source, context);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { good, problems } = await sortFiles(source, role);
      if (!problems.includes(error.message)) throw error;
      const remedy = good.files[role]?.length ? '\n--skip-bad-files goes on without what cannot be read.' : '';
      throw new InputError(listProblems(problems) + remedy);
    }
  };
}

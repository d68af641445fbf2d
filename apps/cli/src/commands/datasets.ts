import { allOf, type Client } from '@tutorgauge/client';
import { BuildOptions, checked, InputError, Name } from '@tutorgauge/domain';
import type { BuildEstimate, BuildStep, Dataset, Job } from '@tutorgauge/domain';
import { Option, type Command } from 'commander';
import { releaseAt } from '../files/dataset-source';
import { filesAt, upload, withoutSideFiles, type FilesByRole } from '../files/inputs';
import { readKeepWords } from '../files/keep-words';
import { unpack } from '../files/outputs';
import { action, amount, list, readBudget, whole, type Globals } from '../options';
import { awaitResult } from '../session/jobs';
import { withClient, withSession } from '../session/session';
import { caveats, count, counted, figure, sections, table, when } from '../terminal/format';
import { print } from '../terminal/output';
import { dryRunText } from '../terminal/run-text';
import { deleteDataset } from './delete-dataset';

interface CreateOptions extends Globals, Partial<Record<BuildStep, string>>, Pick<BuildOptions, 'recent' | 'language'> {
  moments?: string;
  transcripts?: string[];
  conversations?: string[];
  keep?: string[];
  fromRun?: string;
  missed?: string;
  budget?: number | false;
  dryRun?: boolean;
  add?: boolean;
  skipBadFiles?: boolean;
  annotations?: string[];
  roster?: string;
  keepWords?: string;
  tutor?: string[];
  answers?: string[];
  questions?: string;
  gold?: string[];
  keepIds?: boolean;
  minRecords?: number;
  minDays?: number;
  casesPerStudent?: number;
  dateOrder?: BuildOptions['date_order'];
}

/** The options that go with each source. */
const SOURCES = {
  moments: ['keep'],
  transcripts: [
    'add',
    'skipBadFiles',
    'annotations',
    'propose',
    'tutor',
    'roster',
    'keepWords',
    'label',
    'persona',
    'review',
    'dateOrder',
    'keep',
  ],
  conversations: ['skipBadFiles', 'tutor', 'roster', 'keepWords', 'review', 'dateOrder', 'keep'],
  fromRun: ['missed', 'persona'],
  answers: [
    'keep',
    'questions',
    'gold',
    'keepIds',
    'minRecords',
    'minDays',
    'casesPerStudent',
    'recent',
    'dateOrder',
    'language',
    'draft',
    'verify',
  ],
} satisfies Record<string, (keyof CreateOptions)[]>;

export const TUTOR_HELP = 'the speakers who are tutors; every other speaker is then a student';
export const ROSTER_HELP = 'a list or table of names known to be real';
export const KEEP_WORDS_HELP = 'words to keep, one a line; a line "replace: WORD" has a word replaced';
export const REVIEW_HELP = 'have a model decide the doubtful spans; its host receives them';

export function addDatasets(program: Command): void {
  const datasets = program.command('datasets').description('make, list, show, export and delete datasets');
  datasets
    .command('create <name>')
    .description(
      "make a dataset, or its next version, from moments, transcripts, conversations, a run's misses or answer logs",
    )
    .option('--moments <path>', 'a moments.jsonl, a release folder, or hf:ID[@REV]')
    .option('--transcripts <path...>', 'files or folders of tables, captions, chat logs or documents')
    .option('--conversations <path...>', 'the same kinds of file, each conversation kept whole for `score`')
    .option('--keep <field...>', 'fields to keep as tags, such as metadata.grade', list)
    .option('--from-run <id>', 'a run of `score`, whose misses become moments')
    .option('--missed <metric>', 'the criterion before whose first miss each conversation is cut')
    .option('--add', "add the transcripts to those that the dataset has, and keep its teachers' votes")
    .option('--skip-bad-files', 'go on without the files that cannot be read')
    .option('--annotations <path...>', "teachers' labels of the transcripts")
    .addOption(new Option('--propose <model>', 'have a model find and label the moments').conflicts('annotations'))
    .option('--tutor <speaker...>', TUTOR_HELP)
    .option('--roster <file>', ROSTER_HELP)
    .option('--keep-words <file>', KEEP_WORDS_HELP)
    .option('--label <model>', 'have a model label the annotations that hold only free text')
    .option('--persona <model>', "have a model write the students' personas (default: by rule)")
    .option('--review <model>', REVIEW_HELP)
    .option('--answers <file...>', "students' answer logs")
    .option('--questions <file>', 'the questions that the logs refer to')
    .option('--gold <file...>', "experts' annotations of the cases")
    .option('--keep-ids', 'keep student ids in place of keyed hashes')
    .option('--min-records <n>', 'the records in a window (default: 200)', whole(2, 2000))
    .option('--min-days <n>', "the days that a student's log must span (default: 10)", amount)
    .option(
      '--cases-per-student <n>',
      "how many of a student's latest wrong answers become cases (default: 1)",
      whole(1, 100),
    )
    .option('--recent <n>', 'the records that count as recent in the features', whole(1))
    .addOption(new Option('--date-order <order>', 'how to read a date such as 01/02/2026').choices(['dmy', 'mdy']))
    .option('--language <name>', "the language that the tutor answers in (default: the questions')")
    .option('--draft <model>', 'have a model draft the diagnosis and reference teaching')
    .option('--verify <model>', 'the model that checks the drafts')
    .option('--dry-run', 'estimate calls, tokens and cost, and make no call and no dataset')
    .option('--budget <usd>', 'stop before spending more than this', amount)
    .option('--no-budget', 'lift the budget of a build that is continued')
    .action(action(create));
  datasets.command('list').description('list dataset versions, newest first').action(withClient(listDatasets));
  datasets.command('show <name>').description('show a dataset, or NAME@VERSION').action(withClient(show));
  datasets
    .command('reveal <name> <item>')
    .description("show a conversation's id in your own log, by the item's position or key; for admins, and audited")
    .action(withClient(reveal));
  datasets
    .command('export <name>')
    .description('write a release folder that loads again unchanged')
    .requiredOption('--out <dir>', 'the folder')
    .action(withClient(exportDataset));
  datasets
    .command('delete <name>')
    .description('delete a dataset, or NAME@VERSION, with the runs on it; in a terminal it asks first')
    .option('--dry-run', 'only say what would go')
    .option('--yes', 'do not ask')
    .action(withClient(deleteDataset));
}

async function create(options: CreateOptions, name: string): Promise<void> {
  checked(Name, name, "The dataset's name");
  checkSource(options);
  const { fromRun, missed, review, label, persona, propose, draft, verify } = options;
  const common = { name, budget_usd: readBudget(options.budget), dry_run: options.dryRun };
  if (fromRun) {
    if (!missed) throw new InputError('--from-run needs --missed, the criterion whose misses are to be cut.');
    const body = { ...common, metric: missed, models: { persona } };
    return withSession(options, async ({ client }) =>
      report(client, options, await client.cutMisses({ id: fromRun, body })),
    );
  }
  const files = await collectFiles(options);
  const words = await readKeepWords(options.keepWords);
  const buildOptions = checked(BuildOptions, { ...toBuildOptions(options), words }, 'The options');
  await withSession(options, async ({ client }) => {
    const upload_id = await upload(client, files);
    const models = { review, label, persona, propose, draft, verify };
    await report(
      client,
      options,
      await client.createDataset({ body: { ...common, upload_id, add: options.add, options: buildOptions, models } }),
    );
    if (options.dryRun) await client.discardUpload({ upload: upload_id });
  });
}

function toBuildOptions({ keep, recent, language, ...options }: CreateOptions): BuildOptions {
  return {
    tutors: options.tutor,
    keep,
    skip_bad_files: options.skipBadFiles,
    keep_ids: options.keepIds,
    min_records: options.minRecords,
    min_days: options.minDays,
    cases_per_student: options.casesPerStudent,
    recent,
    date_order: options.dateOrder,
    language,
  };
}

async function report(client: Client, options: CreateOptions, job: Job): Promise<void> {
  const result = await awaitResult<Dataset | BuildEstimate>(client, job);
  print(options, result, () => ('parts' in result ? dryRunText(result) : datasetText(result)));
}

const toFlag = (option: string): string => `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

function checkSource(options: CreateOptions): void {
  const sources = Object.entries<(keyof CreateOptions)[]>(SOURCES);
  const [given, ...more] = sources.filter(([source]) => options[source as keyof typeof SOURCES]);
  if (!given || more.length > 0) {
    throw new InputError(
      'Give one source: --moments, --transcripts, --conversations, --from-run, or --answers with --questions.',
    );
  }
  const stray = sources
    .flatMap(([, own]) => own)
    .find((option) => options[option] !== undefined && !given[1].includes(option));
  if (!stray) return;
  const takers = sources.flatMap(([source, own]) => (own.includes(stray) ? toFlag(source) : []));
  throw new InputError(`${toFlag(stray)} goes with ${takers.join(' or ')}. Leave it out.`);
}

async function collectFiles(options: CreateOptions): Promise<FilesByRole> {
  if (options.moments) return releaseAt(options.moments);
  if (options.answers && !options.questions)
    throw new InputError('--answers needs --questions, the questions that the logs refer to.');

  const { isTranscriptFile } = await import('@tutorgauge/readers');
  const files: FilesByRole = {};
  for (const role of [
    'annotations',
    'roster',
    'answers',
    'questions',
    'gold',
    'transcripts',
    'conversations',
  ] as const) {
    if (options[role]) files[role] = await filesAt([options[role]].flat(), isTranscriptFile);
  }
  return withoutSideFiles(files, options.keepWords);
}

function datasetText({
  name,
  version,
  benchmark,
  items,
  counts,
  content_hash,
  findings,
  ...dataset
}: Dataset): (string | false)[] {
  const labels = Object.entries(counts).map(([label, number]) => `${count(number)} ${label}`);
  const shown = (value: number | null): string => (Number.isInteger(value) ? count(value!) : figure(value));
  return [
    `${name}@${version} (${benchmark}): ${counted(items, 'item')}${labels.length > 0 ? `, ${labels.join(', ')}` : ''}.\nContent hash ${content_hash}`,
    ...sections(
      findings.map(({ title, figures, notes }) => ({
        title,
        lines: [
          ...Object.entries(figures).map(([what, value]) => `${what.replaceAll('_', ' ')}: ${shown(value)}`),
          ...notes,
        ],
      })),
    ),
    caveats(dataset.caveats),
  ];
}

async function listDatasets(client: Client, options: Globals): Promise<void> {
  const datasets = await allOf((cursor) => client.listDatasets({ query: { cursor, limit: 200 } }));
  const bundled = options.json ? [] : (await client.getCatalog()).benchmarks.flatMap((benchmark) => benchmark.bundled);
  const rows = datasets.map(({ name, version, benchmark, items, created_at }) => [
    name,
    version,
    benchmark,
    count(items),
    when(created_at),
  ]);
  print(options, datasets, () => [
    rows.length > 0 ? table(['Dataset', 'Version', 'Benchmark', 'Items', 'Made'], rows) : 'No datasets are stored yet.',
    `Always there: ${bundled.join(', ')}.`,
  ]);
}

async function show(client: Client, options: Globals, name: string): Promise<void> {
  const dataset = await client.getDataset({ name });
  print(options, dataset, () => datasetText(dataset));
}

async function reveal(client: Client, options: Globals, name: string, item: string): Promise<void> {
  const revealed = await client.revealItem({ name, item });
  print(options, revealed, () => [`Its id in your log is ${revealed.id}\nThe audit log records that you asked.`]);
}

async function exportDataset(client: Client, options: Globals & { out: string }, name: string): Promise<void> {
  const files = await unpack(await client.exportDataset({ name }), options.out);
  print(options, { name, out: options.out, files }, () => [`Wrote ${files.join(', ')} to ${options.out}.`]);
}

/** Flags and request fields, by the label of the control that sets them. */
const CONTROLS: Record<string, string> = {
  baseline: 'Baseline',
  batch: 'Judge through the provider’s batch API',
  behaviour: 'The student’s behaviour',
  budget_usd: 'Budget in USD',
  concurrency: 'Replays at once',
  fresh: 'Start anew',
  history: 'Records shown',
  judge: 'Judge',
  margin: 'Margin',
  max_misses: 'Most misses',
  max_turns: 'Turns of a replay',
  metrics: 'Compare only these',
  min: 'Minimum',
  modes: 'Prompt modes',
  plain_turns: 'In plain turns',
  rubric: 'Rubrics',
  rubrics: 'Rubrics',
  sample: 'Sample of items',
  scorer: 'Scorer',
  student: 'Student',
  trials: 'Trials of each item',
  tutors: 'Tutors',
};

/** In order. Whole remedies come first, for those that are not a control with another name. */
const REWORDINGS: [RegExp, string][] = [
  [/Continue with a larger --budget/, 'Continue with a larger budget, or with none'],
  [/it takes --margin [\w-]+=/, 'it takes an “Own margin” of '],
  [/ `tutorgauge \w+ list` shows [^.]*\.| `runs show ID --json` lists a run's\./, ''],
  [/ with `tutorgauge projects set`/, ''],
  [/Add --rubric essentials; /, 'Tick essentials under “Rubrics”; '],
  [/(`tutorgauge runs rejudge [^`]*) --preset paper([^`]*`)/g, '$1$2 with “The paper’s settings”'],
  [
    /`tutorgauge runs rejudge (\S+) --judge ([^\s`]+)[^`]* --scorer (\w+)`/g,
    '“Rejudge” on run $1 (judge $2, scorer $3)',
  ],
  [/`(?:tutorgauge )?runs rejudge[^`]*--rubric (\w+)`/g, '“Rejudge” with the rubric $1'],
  [/`(?:tutorgauge )?runs rejudge[^`]*`/g, '“Rejudge”'],
  [/use `tutorgauge runs resume (\w+)`/, 'press “Resume” on run $1'],
  [/`tutorgauge runs resume[^`]*` continues it/, 'It goes on while its page is open'],
  [/`tutorgauge runs edit[^`]*`/g, '“Name and tags”'],
  [/`tutorgauge models check[^`]*`/g, '“Check a model”'],
  [/"tutorgauge deid [^"]*" lists/, 'An upload’s preview lists'],
  [/ with --tutor SPEAKER/, ' among the speakers'],
  [/ \(--persona MODEL\)|, or create it again with --annotations FILE or --propose MODEL/, ''],
  [/, or name a model to read labels from the text with --label MODEL|, give --date-order dmy or mdy,/, ''],
  [/Leave it out of --keep/, 'Untick it'],
  [/--keep FIELD makes one a tag/, 'Ticking one in an upload’s preview makes it a tag'],
  [/Create the dataset with --keep FIELD/, 'Upload it again, and tick the fields to keep in its preview'],
  [/`tutorgauge score` scores a log/, 'Upload a log under “Datasets”, and press “Score”'],
  [/; `tutorgauge projects people` then shows their id/, ''],
  [/\n--skip-bad-files [^.]*\./, ''],
  [/Give --date-order dmy or mdy/, 'Write the dates like 2026-01-31'],
  [/Create the dataset with --gold, or with --draft and --verify/, 'Have experts label its cases under “Labelling”'],
  [/Give them with --transcripts FILE…/, 'Choose some under “Transcripts”'],
  [/, or use --scorer blind/, ', or choose blind under “Scorer”'],
  [/; --no-batch goes on without one/, ''],
  [/needs --var (\w+)=VALUE/, 'needs a value under “$1”'],
  [/--var (\w+)=/, '$1 '],
  [/these values of --var/, 'these values'],
  [/(?:drop|leave out) --batch/, 'untick --batch'],
  [/Name a (model|rubric) with (?=--)/, 'Choose a $1 under '],
  [/give --judge/, 'choose one under --judge'],
  [/a --behaviour|(?<=so )--behaviour/, 'a behaviour'],
  [/with --behaviour/, 'with the behaviour'],
];

function nameControl(whole: string, name: string): string {
  const key = name.replaceAll('-', '_');
  return Object.hasOwn(CONTROLS, key) ? `“${CONTROLS[key]}”` : whole;
}

/** The server words a remedy for the command, and some are stored so. This gives it in the console's own controls. */
export function reword(message: string): string {
  return REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), message)
    .replace(/(?<![\w-])--([a-z][a-z-]*)/g, nameControl)
    .replace(/(?<=^|[:;] )([a-z_]+)(?:\.[\w.]+)?(?=: [A-Zm])/g, nameControl);
}

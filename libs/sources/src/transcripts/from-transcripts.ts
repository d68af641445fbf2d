import { describeRules, readRoster } from '@tutorgauge/deid';
import { InputError, type BuildContext, type Building, type SourceInput } from '@tutorgauge/domain';
import { readTranscripts, withoutPointZero, type ReadTranscript } from '@tutorgauge/readers';
import type { Moment } from '@tutorgauge/tasks/moments';
import { BlockTally } from '../erasure/blocks';
import { readRawIds, readSpeakers } from '../erasure/speakers';
import { KeptFields } from '../tags/kept-fields';
import { BuildReport } from './build-report';
import { groupBy, type Annotated } from './annotation';
import { earliestFirst, readAnnotations, type Uploaded } from './annotation-files';
import { sideBySide, withBoundedCalls, type Models } from './calls';
import { clean, type Cleaned } from './clean';
import { cutMoments } from './cut';
import { DeidTally } from './deid-tally';
import { EarlierLessons } from './earlier-lessons';
import { propose } from './propose';

/** Is shown each transcript before and after de-identification, in the order of the input. */
export type TranscriptListener = (read: ReadTranscript, uploaded: Uploaded[], cleaned: Cleaned) => Promise<void>;

function checkRequest({ transcripts = [], annotations = [], roster = [] }: SourceInput['files'], models: Models): void {
  if (transcripts.length === 0) throw new InputError('There are no transcripts. Give them with --transcripts FILE….');
  if (roster.length > 1) throw new InputError('There is more than one roster. Join them into one file.');
  if (annotations.length > 0 && models.propose) {
    throw new InputError('--propose is for transcripts that have no annotations. Give --annotations or --propose.');
  }
}

/** Each raw transcript with its annotations. Those that belong to none are noted in `account` at the end. */
async function* paired(
  { files, options }: SourceInput,
  annotations: Uploaded[],
  report: BuildReport,
  blocks: BlockTally,
): AsyncGenerator<[ReadTranscript, Uploaded[]]> {
  const waiting = groupBy(annotations, ({ transcriptId }) => withoutPointZero(transcriptId));
  for await (const read of readTranscripts(files.transcripts ?? [], options)) {
    const { file, transcript } = read;
    // Where the id is a file's stem, people also write the file's name.
    const ids = [transcript.transcript_id, transcript.transcript_id + (/\.\w{1,10}$/.exec(file.name)?.[0] ?? '')];
    const own = ids.map(withoutPointZero).flatMap((id) => {
      const found = waiting.get(id) ?? [];
      waiting.delete(id);
      return found;
    });
    if (blocks.admits(readRawIds(read))) yield [read, earliestFirst(own)];
  }
  blocks.requireRest();
  for (const { origin } of [...waiting.values()].flat()) report.leftOut.add('no_transcript', { origin });
}

const findOwner = ({ transcript }: ReadTranscript): string => transcript.session.student_id ?? transcript.transcript_id;

/** Reads everything once, so that a bad file, or annotations of other transcripts, are refused before a call is paid. */
async function rehearse(
  source: SourceInput,
  annotations: Uploaded[],
  kept: KeptFields,
  blocks: BlockTally,
): Promise<void> {
  const report = new BuildReport();
  let matched = 0;
  for await (const [read, own] of paired(source, annotations, report, blocks)) {
    matched += own.length;
    await kept.read(read.fields, findOwner(read));
  }
  await kept.finish();
  if (annotations.length > 0 && matched === 0) report.requireMoments();
}

/** Builds a private dataset from a programme's raw transcripts, with teachers' annotations, proposals or neither. */
export async function* buildFromTranscripts(
  source: SourceInput,
  { key, models: named, ner, isBlocked }: BuildContext,
  watch?: TranscriptListener,
): Building<Moment> {
  checkRequest(source.files, named);
  const { annotations: annotationFiles = [], roster: [rosterFile] = [] } = source.files;
  const report = new BuildReport();
  const { usable, unusable } = await readAnnotations(
    annotationFiles,
    named.label !== undefined,
    source.options.date_order,
  );
  for (const { reason, origin } of unusable) report.leftOut.add(reason, { origin });
  if (annotationFiles.length > 0 && usable.length === 0) report.requireMoments();
  const roster = rosterFile && (await readRoster(rosterFile));
  const { words } = source.options;
  const keepFields = (): KeptFields => new KeptFields(source.options.keep, { key, roster, words });
  const tallyBlocks = (): BlockTally => new BlockTally(isBlocked, 'transcripts');
  if (Object.values(named).some(Boolean)) await rehearse(source, usable, keepFields(), tallyBlocks());

  const [deid, kept, blocks] = [new DeidTally(), keepFields(), tallyBlocks()];
  async function* annotated(models: Models): AsyncGenerator<Annotated> {
    const all = sideBySide(paired(source, usable, report, blocks), async ([read, uploaded]) => {
      const cleaned = await clean(read.transcript, uploaded, { key, models, ner }, { roster, words });
      const annotations = models.propose ? await propose(cleaned.transcript, models.propose) : cleaned.annotations;
      return { ...cleaned, annotations, read, uploaded };
    });
    for await (const { read, uploaded, ...cleaned } of all) {
      await watch?.(read, uploaded, cleaned);
      deid.add(cleaned.counts, cleaned.spans.doubtful.length);
      const tags = await kept.read(read.fields, findOwner(read), cleaned.spans.changes);
      yield { ...cleaned, tags, speakers: readSpeakers(key, read) };
    }
  }
  const earlier = source.base && new EarlierLessons(source.base);
  const built = yield* withBoundedCalls(named, (models) =>
    cutMoments(earlier?.followedBy(annotated(models)) ?? annotated(models), report, models),
  );
  if (annotationFiles.length > 0 || named.propose) report.requireMoments(named.propose?.name);
  const fields = source.options.keep?.length ? await kept.finish() : [];
  const provenance = { ...built.provenance, ...describeRules({ ner, words }) };
  return {
    ...built,
    provenance,
    findings: [
      ...(earlier ? [earlier.finding()] : []),
      ...blocks.findings(),
      ...built.findings,
      ...fields,
      deid.finding(named),
    ],
  };
}

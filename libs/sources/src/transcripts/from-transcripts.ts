import { readRoster } from '@tutorgauge/deid';
import {
  InputError,
  type BuildContext,
  type Building,
  type Finding,
  type SourceInput,
  type Transcript,
} from '@tutorgauge/domain';
import { readTranscripts } from '@tutorgauge/readers';
import type { Moment } from '@tutorgauge/tasks/moments';
import { BuildReport } from './build-report';
import { groupBy, type Annotated } from './annotation';
import { earliestFirst, readAnnotations, type Uploaded } from './annotation-files';
import { sideBySide, withBoundedCalls, type Models } from './calls';
import { clean, type Cleaned } from './clean';
import { cutMoments } from './cut';
import { propose } from './propose';

/** Is shown each transcript before and after de-identification. */
export type TranscriptListener = (raw: Transcript, uploaded: Uploaded[], cleaned: Cleaned) => void;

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
): AsyncGenerator<[Transcript, Uploaded[]]> {
  const waiting = groupBy(annotations, ({ transcriptId }) => transcriptId);
  for await (const { file, transcript } of readTranscripts(files.transcripts ?? [], options)) {
    // Where the id is a file's stem, people also write the file's name.
    const ids = [transcript.transcript_id, transcript.transcript_id + (/\.\w{1,10}$/.exec(file.name)?.[0] ?? '')];
    const own = ids.flatMap((id) => {
      const found = waiting.get(id) ?? [];
      waiting.delete(id);
      return found;
    });
    yield [transcript, earliestFirst(own)];
  }
  for (const { origin } of [...waiting.values()].flat()) report.leftOut.add('no_transcript', { origin });
}

/** Reads everything once, so that a bad file, or annotations of other transcripts, are refused before a call is paid. */
async function rehearse(source: SourceInput, annotations: Uploaded[]): Promise<void> {
  const report = new BuildReport();
  let matched = 0;
  for await (const [, own] of paired(source, annotations, report)) matched += own.length;
  if (annotations.length > 0 && matched === 0) report.requireMoments();
}

function deidFinding(counts: Record<string, number>, doubtful: number, models: Models): Finding {
  const notes = ['Rules can miss a personal detail: read some transcripts before you share them.'];
  if (doubtful > 0) {
    const decided = models.review ? `${models.review.name} decided the doubtful spans. ` : '';
    notes.push(`${decided}"tutorgauge deid FILE… --out F.jsonl --doubtful" lists the transcripts' doubtful spans.`);
  }
  return { title: 'De-identification', figures: { ...counts, doubtful }, notes };
}

/** Builds a private dataset from a programme's raw transcripts, with teachers' annotations, proposals or neither. */
export async function* buildFromTranscripts(
  source: SourceInput,
  { key, models: named }: BuildContext,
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
  if (Object.values(named).some(Boolean)) await rehearse(source, usable);

  const counts: Record<string, number> = {};
  let doubtful = 0;
  async function* annotated(models: Models): AsyncGenerator<Annotated> {
    const all = sideBySide(paired(source, usable, report), async ([raw, uploaded]) => {
      const cleaned = await clean(raw, uploaded, { key, models }, roster);
      watch?.(raw, uploaded, cleaned);
      return models.propose ? { ...cleaned, annotations: await propose(cleaned.transcript, models.propose) } : cleaned;
    });
    for await (const cleaned of all) {
      for (const [kind, count] of Object.entries(cleaned.counts)) counts[kind] = (counts[kind] ?? 0) + count;
      doubtful += cleaned.spans.doubtful.length;
      yield cleaned;
    }
  }
  const built = yield* withBoundedCalls(named, (models) => cutMoments(annotated(models), report, models));
  if (annotationFiles.length > 0 || named.propose) report.requireMoments(named.propose?.name);
  return { ...built, findings: [...built.findings, deidFinding(counts, doubtful, named)] };
}

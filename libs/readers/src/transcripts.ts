import { InputError, type InputFile } from '@tutorgauge/domain';
import type { DateOrder } from './dates';
import { readDelimitedHeader } from './delimited';
import { fits } from './header';
import { checkId } from './id';
import { LAYOUTS } from './log-entries';
import { checkTranscriptCount, readLogTranscripts } from './log-transcripts';
import { peek } from './peek';
import { errorAt, quoted } from './place';
import { asZoomWrote, isChatTable } from './resaved-chat';
import { createTutorTest, type TutorTest } from './roles';
import type { Reading } from './speech';
import { readHead, readWholeText } from './text';
import { readTextTranscript } from './text-transcript';
import { checkTextLength, checkTranscript } from './transcript-limits';
import { readUpstreamTranscripts } from './upstream-transcripts';
import { readWordText } from './word';

export interface ReadOptions {
  tutors?: readonly string[];
  /** Reads a transcript whose tutor cannot be told, so that its speakers can be listed. */
  anyCast?: boolean;
  date_order?: DateOrder;
  /** Refuses a date that may be day first or month first. Otherwise `startedAt` is null for it. */
  keepsDates?: boolean;
  /** Is told of each conversation that is passed over because nobody speaks in it. */
  onEmpty?: () => void;
  /** Is told of each file that cannot be read, and reading goes on. What the file gave before its fault is given too. */
  onBadFile?: (file: InputFile, problem: string) => void;
}

/** Nothing in it is de-identified. The student's id is `transcript.session.student_id`. */
export interface ReadTranscript extends Omit<Reading, 'started'> {
  file: InputFile;
  /** When it began, as ISO 8601 in UTC. A time with no zone is taken as UTC, and a date alone as its midnight. */
  startedAt: string | null;
  /** False when its id was made from the file's name, and its place there. */
  hasOwnId: boolean;
}

const toBaseName = (name: string): string => name.slice(name.lastIndexOf('/') + 1);
const withoutExtension = (name: string): string => name.replace(/(?<=[^/])\.[^./]{1,10}$/, '');

/** Whether a file in a folder may hold a transcript: not a recording, a hidden file or Office's lock file. */
export function isTranscriptFile(name: string): boolean {
  // Most Markdown is notes, so only what Google Meet names as its own is taken.
  if (/^[^.].*(?:transcript|notes by gemini).*\.md$/i.test(toBaseName(name))) return true;
  return /^(?!\.|~\$).+\.(csv|tsv|xlsx|json|jsonl|ndjson|vtt|srt|docx|txt)$/i.test(toBaseName(name));
}

/** A file's stem or, where stems clash (Zoom calls every chat `chat.txt`), as much of its name as tells it apart. */
function chooseFileIds(files: InputFile[]): string[] {
  const choices = files.map(({ name }) => [
    withoutExtension(toBaseName(name)),
    withoutExtension(name.split('/').slice(-2).join('/')),
    name,
  ]);
  const uses = new Map<string, number>();
  for (const id of choices.flatMap((ids) => [...new Set(ids)])) uses.set(id, (uses.get(id) ?? 0) + 1);
  return choices.map((ids, at) => ids.find((id) => uses.get(id) === 1) ?? `${ids[0]} (${at + 1})`);
}

async function isTable(file: InputFile): Promise<boolean> {
  if (/\.(vtt|srt)$/i.test(file.name) || isChatTable(await readHead(file, 1024))) return false;
  if (/\.[ct]sv$/i.test(file.name)) return true;
  const [turns, ...others] = await Promise.all(LAYOUTS.map((columns) => readDelimitedHeader(file, columns)));
  // The other layouts need so few headers that a sentence or a title could pass for them.
  return fits(turns) || others.some((header) => fits(header) && header?.separator === '\t');
}

async function* transcriptsIn(
  file: InputFile,
  id: string,
  isNamedTutor: TutorTest,
  order: DateOrder | undefined,
): AsyncGenerator<Reading> {
  const { format, keys } = await peek(file);
  if (keys.includes('transcript_id') && keys.includes('turns'))
    yield* readUpstreamTranscripts(file, isNamedTutor, order);
  else if (format === 'docx') yield readTextTranscript(file, id, await readWordText(file), isNamedTutor, order);
  else if (format !== 'text' || (await isTable(file))) yield* readLogTranscripts(file, id, isNamedTutor, order);
  else yield readTextTranscript(file, id, asZoomWrote(await readWholeText(file)), isNamedTutor, order);
}

/** Every transcript in the files, in input order. The first file that cannot be read ends it with an `InputError`. */
export async function* readTranscripts(files: InputFile[], options: ReadOptions = {}): AsyncGenerator<ReadTranscript> {
  const isNamedTutor = Object.assign(createTutorTest(options.tutors ?? []), { anyCast: options.anyCast });
  const fileIds = chooseFileIds(files);
  const sources = new Map<string, InputFile>();
  async function* readFile(file: InputFile, fileId: string, ids: string[]): AsyncGenerator<ReadTranscript> {
    const readings = transcriptsIn(file, fileId, isNamedTutor, options.date_order);
    for await (const { started, ...reading } of readings) {
      const { transcript_id: id, turns } = reading.transcript;
      if (turns.length === 0) {
        options.onEmpty?.();
        continue;
      }
      checkTranscript(file, reading.transcript);
      for (const student of reading.studentIds ?? []) checkId(file, undefined, 'student_id', student);
      checkTextLength(file, undefined, `the answer of transcript ${quoted([id])}`, reading.answer ?? '');
      const earlier = sources.get(id);
      if (earlier) {
        const problem = `transcript ${quoted([id])} was already read from ${earlier.name}`;
        throw errorAt(file, undefined, `${problem}. Leave one out, or give it another id.`);
      }
      ids.push(id);
      checkTranscriptCount(file, sources.set(id, file).size);
      if (options.keepsDates && typeof started === 'object' && started !== null) {
        const problem = `${quoted([started.ambiguous])} may be day first or month first, and no other date tells`;
        throw errorAt(file, undefined, `${problem}. Give --date-order dmy or mdy.`);
      }
      const startedAt = typeof started === 'number' ? new Date(started).toISOString() : null;
      yield { file, ...reading, startedAt, hasOwnId: id !== fileId && !id.startsWith(`${fileId}/`) };
    }
    if (ids.length === 0) throw errorAt(file, undefined, 'it holds no turns. Leave it out.');
  }
  for (const [at, file] of files.entries()) {
    const ids: string[] = [];
    try {
      yield* readFile(file, fileIds[at] ?? file.name, ids);
    } catch (error) {
      if (!options.onBadFile || !(error instanceof InputError)) throw error;
      for (const id of ids) sources.delete(id);
      options.onBadFile(file, error.message);
    }
  }
}

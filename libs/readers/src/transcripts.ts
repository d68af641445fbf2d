import type { InputFile, Transcript } from '@tutorgauge/domain';
import { parseCaptions, hasCues } from './captions';
import { parseChat } from './chat';
import { readDelimitedHeader } from './delimited';
import { fits } from './header';
import { LIMITS } from './limits';
import { peek } from './peek';
import { errorAt, quoted } from './place';
import { asZoomWrote, isChatTable } from './resaved-chat';
import { createTutorTest, type TutorTest } from './roles';
import { buildTranscript } from './speech';
import { checkTranscriptCount, readTableTranscripts, TURN_COLUMNS } from './table-transcripts';
import { readHead, readWholeText } from './text';
import { readUpstreamTranscripts } from './upstream-transcripts';
import { readWordText } from './word';

const toBaseName = (name: string): string => name.slice(name.lastIndexOf('/') + 1);
const withoutExtension = (name: string): string => name.replace(/(?<=[^/])\.[^./]{1,10}$/, '');

/** Whether a file in a folder may hold a transcript: not a recording, a hidden file or Office's lock file. */
export function isTranscriptFile(name: string): boolean {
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

function transcriptOfText(file: InputFile, id: string, text: string, isNamedTutor: TutorTest): Transcript {
  const lines = text.split('\n', LIMITS.textLines + 1).map((line) => line.replaceAll('\u00a0', ' ').trim());
  if (lines.length > LIMITS.textLines || lines.some((line) => line.length > LIMITS.recordCharacters)) {
    const [count, length] = [LIMITS.textLines, LIMITS.recordCharacters].map((limit) => limit.toLocaleString('en'));
    throw errorAt(
      file,
      undefined,
      `it is past the limit of ${count} lines, or ${length} characters to a line. Split it.`,
    );
  }
  if (!lines.some(Boolean)) throw errorAt(file, undefined, 'it is empty. Leave it out.');
  const speeches = (hasCues(lines) ? parseCaptions : parseChat)(file, lines, isNamedTutor);
  if (speeches.length === 0) {
    const remedy = 'Export the transcript with names (in Zoom, the audio transcript), or start each turn with "Name:".';
    throw errorAt(file, undefined, `it names no speakers, so tutor and student cannot be told apart. ${remedy}`);
  }
  return buildTranscript(file, id, speeches, isNamedTutor);
}

async function isTable(file: InputFile): Promise<boolean> {
  if (/\.(vtt|srt)$/i.test(file.name) || isChatTable(await readHead(file, 1024))) return false;
  return /\.[ct]sv$/i.test(file.name) || fits(await readDelimitedHeader(file, TURN_COLUMNS));
}

async function* transcriptsIn(file: InputFile, id: string, isNamedTutor: TutorTest): AsyncGenerator<Transcript> {
  const { format, keys } = await peek(file);
  if (keys.includes('transcript_id') && keys.includes('turns')) yield* readUpstreamTranscripts(file, isNamedTutor);
  else if (format === 'docx') yield transcriptOfText(file, id, await readWordText(file), isNamedTutor);
  else if (format !== 'text' || (await isTable(file))) yield* readTableTranscripts(file, id, isNamedTutor);
  else yield transcriptOfText(file, id, asZoomWrote(await readWholeText(file)), isNamedTutor);
}

/** Every transcript in the files, in input order. The first file that cannot be read ends it with an `InputError`. */
export async function* readTranscripts(
  files: InputFile[],
  { tutors = [], anyCast }: { tutors?: readonly string[]; anyCast?: boolean } = {},
): AsyncGenerator<{ file: InputFile; transcript: Transcript }> {
  const isNamedTutor = Object.assign(createTutorTest(tutors), { anyCast });
  const fileIds = chooseFileIds(files);
  const sources = new Map<string, InputFile>();
  for (const [at, file] of files.entries()) {
    const before = sources.size;
    for await (const transcript of transcriptsIn(file, fileIds[at] ?? file.name, isNamedTutor)) {
      const id = transcript.transcript_id;
      const earlier = sources.get(id);
      if (earlier) {
        const problem = `transcript ${quoted([id])} was already read from ${earlier.name}`;
        throw errorAt(file, undefined, `${problem}. Leave one out, or give it another id.`);
      }
      checkTranscriptCount(file, sources.set(id, file).size);
      yield { file, transcript };
    }
    if (sources.size === before) throw errorAt(file, undefined, 'it holds no turns. Leave it out.');
  }
}

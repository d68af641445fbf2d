import { createHash } from 'node:crypto';
import {
  InputError,
  type Building,
  type InputFile,
  type ItemEntry,
  type OutputFile,
  type SourceInput,
  type StoredDataset,
} from '@tutorgauge/domain';
import { errorAt, readJson, readJsonLines } from '@tutorgauge/readers';
import { CHOSEN_AS_FAILURES, toItemEntry, Moment } from '@tutorgauge/tasks/moments';
import { z } from 'zod';
import { ContentHasher, withAnswers } from './content-hash';
import { checkManifest, Manifest, SCHEMA_VERSION } from './manifest';

/** Of `moments.jsonl` in `allenai/tutormoments-preview`, at its pinned revision. */
const PUBLISHED_SHA256 = 'c447459f80cf6b138512171a015879aaeab09cef7857e9c03655ad64a75c230f';

const MOST_ANSWER_CHARACTERS = 10_000;
const TOO_LONG = `must have at most ${MOST_ANSWER_CHARACTERS} characters`;

/** People write an answer as a number or a list too, and leave it blank or null where there is none. */
function answerText(answer: unknown): string {
  if (answer === undefined || answer === null) return '';
  return typeof answer === 'string' ? answer.trim() : JSON.stringify(answer);
}

const MomentRecord = Moment.loose().safeExtend({
  answer: z.any().transform(answerText).pipe(z.string().max(MOST_ANSWER_CHARACTERS, TOO_LONG)).optional(),
});

/** Reads a moments file, and checks it against its manifest if there is one. */
export async function* readRelease(
  files: SourceInput['files'],
  /** Makes tags of a record's keys that are outside the format. */
  readTags?: (further: Record<string, unknown>, entry: ItemEntry) => Promise<ItemEntry['tags']>,
  /** Says which moments are kept. The manifest is checked against all of them. */
  admits?: (entry: ItemEntry<Moment>) => boolean,
): Building<Moment> {
  const [file, ...others] = files.moments ?? [];
  const [manifestFile, ...otherManifests] = files.manifest ?? [];
  if (!file || others.length > 0 || otherManifests.length > 0) {
    throw new InputError('A dataset of moments is one moments.jsonl and at most one manifest. Give one of each.');
  }
  const manifest = manifestFile && (await readJson(manifestFile, Manifest));

  const hasher = new ContentHasher();
  const ofAdmitted = admits && new ContentHasher();
  let admitted = 0;
  const answers = new Map<string, string>();
  const lines = new Map<string, number>();
  let widened = 0;
  let isMissed = false;
  for await (const { line, value } of readJsonLines(file, MomentRecord)) {
    const { id, context, dimension, student, rubric, provenance, answer, ...further } = value;
    const moment = { id, context, dimension, student, rubric, provenance, ...(answer && { answer }) };
    if (lines.has(id)) {
      throw errorAt(file, { line }, `field id: a duplicate of line ${lines.get(id)}. Give each moment its own id.`);
    }
    lines.set(id, line);
    if (Object.keys(further).length > 0) widened += 1;
    hasher.add(moment);
    const entry = toItemEntry(moment);
    if (admits?.(entry) === false) continue;
    admitted += 1;
    ofAdmitted?.add(moment);
    if (answer) answers.set(id, answer);
    isMissed ||= provenance.missed !== undefined;
    yield readTags ? { ...entry, tags: await readTags(further, entry) } : entry;
  }
  if (lines.size === 0) throw errorAt(file, undefined, 'it holds no moments. Put one JSON record on each line.');

  const found = { record_count: lines.size, content_hash: hasher.digest(), file_sha256: await sha256(file) };
  if (manifest) checkManifest(manifest, found);
  const { caveats = [], ...provenance } = manifest?.provenance ?? {};
  if (isMissed && !caveats.some(({ code }) => code === CHOSEN_AS_FAILURES.code)) caveats.push(CHOSEN_AS_FAILURES);
  const notes =
    widened > 0 && !readTags ? [`Top-level keys outside the moments format were left out of ${widened} rows.`] : [];
  if (manifest) notes.push("The manifest's schema version, count and hashes match.");
  return {
    content_hash: withAnswers(ofAdmitted?.digest() ?? found.content_hash, answers),
    public: found.file_sha256 === PUBLISHED_SHA256,
    provenance,
    caveats,
    findings: [{ title: 'Moments file', figures: { moments: admitted }, notes }],
  };
}

async function sha256(file: InputFile): Promise<string> {
  const hash = createHash('sha256');
  for await (const bytes of file.open()) hash.update(bytes);
  return hash.digest('hex');
}

/** A release folder. The manifest comes last, since it holds the hash of the file before it. */
export async function* writeRelease(dataset: StoredDataset<Moment>): AsyncIterable<OutputFile> {
  // A release of nothing could not be loaded again.
  if (dataset.content_hash === new ContentHasher().digest()) {
    throw new InputError(`${dataset.name} has no moments to export. Have teachers label its transcripts first.`);
  }
  const hash = createHash('sha256');
  const content = new ContentHasher();
  let count = 0;
  async function* lines(): AsyncIterable<string> {
    for await (const { item } of dataset.items()) {
      const line = `${JSON.stringify(item)}\n`;
      hash.update(line);
      content.add(item);
      count += 1;
      yield line;
    }
  }
  yield await Promise.resolve({ path: 'moments.jsonl', content: lines() });

  const manifest: Manifest = {
    name: dataset.name,
    version: String(dataset.version),
    schema_version: SCHEMA_VERSION,
    record_count: count,
    // Upstream checks this against its own hash, which knows no answers.
    content_hash: content.digest(),
    file_sha256: hash.digest('hex'),
    provenance: { ...dataset.provenance, caveats: dataset.caveats },
    created: dataset.created_at.slice(0, 10),
  };
  yield { path: 'moments.manifest.json', content: `${JSON.stringify(manifest, null, 2)}\n` };
}

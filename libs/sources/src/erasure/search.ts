import { keyedHash } from '@tutorgauge/deid';
import { IdKind, MAX_CANDIDATES } from '@tutorgauge/domain';
import type {
  Candidate,
  ErasureRequest,
  Identified,
  Ids,
  ItemEntry,
  StoredDataset,
  Transcript,
} from '@tutorgauge/domain';
import { hashName, isSameName, readStoredSpeakers } from './speakers';
import { listSpellings } from './spellings';

export interface SearchedDataset extends Pick<StoredDataset, 'attachment'> {
  /** As `NAME@VERSION`. */
  reference: string;
  items(): AsyncIterable<ItemEntry & { position: number }>;
  rows(attachment: string): AsyncIterable<{ position: number; row: unknown }>;
  identify(entry: ItemEntry): Identified;
}

/** What one dataset has of the ids that are searched for. */
export interface Found {
  items: { position: number; key: string }[];
  /** The stored ids of whole transcripts and conversations. */
  transcripts: string[];
  groupLessons: number;
  /** What was said in the items. */
  texts: Set<string>;
  /** How many of the other transcripts, or of the items where there are none, have no student's id. */
  withoutStudent: number;
}

/** What all the datasets have of one id. */
export class Trace {
  readonly kinds = new Set<IdKind>();
  /** The main students of the transcripts that have this id and are not this student's. Null for one that has none. */
  readonly others = new Set<string | null>();
  /** By stored id, so that a transcript in several versions is listed once. */
  readonly candidates = new Map<string, Candidate>();
  hasMoreCandidates = false;

  constructor(readonly name: string[]) {}

  /** Students and transcripts may both be numbered, and some logs number their conversations anew each day. */
  get isAmbiguous(): boolean {
    return this.kinds.has('student') ? this.others.size > 0 : [...this.others].filter(Boolean).length > 1;
  }
}

/** Looks for a request's ids in one dataset after another. */
export class Search {
  /** One for each id. */
  readonly traces: Trace[];
  /** By kind and stored form. */
  private readonly wanted = new Map<string, Trace[]>();

  constructor(key: Uint8Array, { ids, kind: only }: ErasureRequest) {
    this.traces = ids.map((typed) => {
      const trace = new Trace(hashName(key, typed));
      const want = (form: string): unknown => this.wanted.set(form, [...(this.wanted.get(form) ?? []), trace]);
      for (const kind of only ? [only] : IdKind.options) {
        for (const id of listSpellings(kind, typed)) {
          want(`${kind} ${id}`);
          want(`hashed ${kind} ${keyedHash(key, kind, id)}`);
        }
      }
      return trace;
    });
  }

  /** Whether this is one of the ids, in either form. It leaves no trace. */
  has(id: string): boolean {
    return IdKind.options.some((kind) => this.lookUp(kind, [id]).length > 0);
  }

  async read(dataset: SearchedDataset): Promise<Found> {
    const found: Found = { items: [], transcripts: [], groupLessons: 0, texts: new Set(), withoutStudent: 0 };
    const speakers = await readStoredSpeakers(dataset);

    const visit = (transcript: Transcript, isFound: boolean, place: Omit<Candidate, 'dataset' | 'turns'>): void => {
      const { transcript_id, turns } = transcript;
      const { names = [], students = [] } = speakers.get(transcript_id) ?? {};
      this.noteNames(names, { ...place, dataset: dataset.reference, turns: turns.length });
      if (!isFound) return;
      found.transcripts.push(transcript_id);
      const labels = new Set(turns.flatMap(({ role, speaker }) => (role === 'Student' && speaker) || []));
      if (labels.size > 1 || students.length > 1) found.groupLessons++;
    };

    let hasTranscripts = false;
    for await (const { position, row } of dataset.rows('transcripts')) {
      const transcript = row as Transcript;
      const { transcript_id: id, session } = transcript;
      const student = [session.student_id ?? [], speakers.get(id)?.students ?? []].flat();
      const isFound = this.match({ student, transcript: [id] });
      visit(transcript, isFound, { id, shown_as: 'task', position });
      if (!isFound && student.length === 0) found.withoutStudent++;
      hasTranscripts = true;
    }

    const transcripts = new Set(found.transcripts);
    for await (const entry of dataset.items()) {
      const { position, key, item } = entry;
      const ids = dataset.identify(entry);
      // A moment goes with its transcript, which knows better whose it is.
      const isFound = hasTranscripts
        ? ids.transcript.some((id) => transcripts.has(id)) || this.lookUp('transcript', ids.transcript).length > 0
        : this.match(ids);
      const { transcript } = item as { transcript?: Transcript };
      if (transcript) visit(transcript, isFound, { id: key, shown_as: 'item', position });
      if (!isFound) found.withoutStudent += Number(!hasTranscripts && ids.student.length === 0);
      else {
        found.items.push({ position, key });
        for (const text of ids.texts) found.texts.add(text.trim());
        for (const trace of this.lookUp('transcript', ids.transcript)) trace.kinds.add('transcript');
      }
    }
    return found;
  }

  /** A lesson that was added under an id that the dataset already had is stored with a number after the hash. */
  private lookUp(kind: IdKind, ids: string[]): Trace[] {
    return ids.flatMap((id) => [
      ...(this.wanted.get(`${kind} ${id}`) ?? []),
      ...(this.wanted.get(`hashed ${kind} ${id.replace(/(?<=^.{36})-\d+$/, '')}`) ?? []),
    ]);
  }

  private match(ids: Ids): boolean {
    const [asStudent, asTranscript] = [this.lookUp('student', ids.student), this.lookUp('transcript', ids.transcript)];
    for (const trace of asStudent) trace.kinds.add('student');
    for (const trace of asTranscript) {
      trace.kinds.add('transcript');
      if (!asStudent.includes(trace)) trace.others.add(ids.student[0] ?? null);
    }
    return asStudent.length + asTranscript.length > 0;
  }

  private noteNames(names: string[][], candidate: Candidate): void {
    for (const trace of this.traces) {
      if (trace.candidates.has(candidate.id) || !names.some((name) => isSameName(name, trace.name))) continue;
      if (trace.candidates.size < MAX_CANDIDATES) trace.candidates.set(candidate.id, candidate);
      else trace.hasMoreCandidates = true;
    }
  }
}

import { createHash } from 'node:crypto';
import { deidentify, describeRules, keyedHash, readRoster } from '@tutorgauge/deid';
import { DAY_TAG, InputError, UNLABELLED } from '@tutorgauge/domain';
import type { BuildContext, Building, Finding, NameModel, SourceInput } from '@tutorgauge/domain';
import { readTranscripts, type ReadTranscript } from '@tutorgauge/readers';
import type { LoggedConversation } from '@tutorgauge/tasks/conversations';
import { BlockTally } from '../erasure/blocks';
import { readRawIds, readSpeakers } from '../erasure/speakers';
import { KeptFields } from '../tags/kept-fields';
import { sideBySide, withBoundedCalls, type Models } from '../transcripts/calls';
import { DeidTally } from '../transcripts/deid-tally';
import type { TranscriptListener } from '../transcripts/from-transcripts';

/**
 * Gives each conversation a key that is the same in every upload. Some logs number theirs from 1 each day, so the day
 * and the student are part of it. A conversation with no id of its own is known by its words, not its place in a file.
 */
function createKeyMaker(key: Uint8Array): (read: ReadTranscript) => string {
  const copies = new Map<string, number>();
  return ({ transcript: { transcript_id, session, turns }, startedAt, hasOwnId }) => {
    const identity = hasOwnId ? transcript_id : turns.map(({ text }) => text);
    const hash = keyedHash(
      key,
      'conversation',
      JSON.stringify([identity, session.student_id, startedAt?.slice(0, 10)]),
    );
    if (hasOwnId) return hash;
    const copy = (copies.get(hash) ?? 0) + 1;
    copies.set(hash, copy);
    return copy === 1 ? hash : keyedHash(key, 'conversation', `${hash} ${copy}`);
  };
}

class ConversationTally {
  private readonly students = new Set<string>();
  private readonly figures = {
    conversations: 0,
    empty: 0,
    without_tutor: 0,
    without_day: 0,
    without_student: 0,
    with_several_answers: 0,
  };
  private withAnswer = 0;
  private first?: string;
  private last?: string;

  readonly addEmpty = (): void => void this.figures.empty++;

  add(
    { transcript: { turns, session }, answer }: LoggedConversation,
    day: string | undefined,
    answersDiffer = false,
  ): void {
    this.figures.conversations++;
    if (turns.every(({ role }) => role !== 'Tutor')) this.figures.without_tutor++;
    if (session.student_id) this.students.add(session.student_id);
    else this.figures.without_student++;
    if (answer) this.withAnswer++;
    if (answersDiffer) this.figures.with_several_answers++;
    if (!day) return void this.figures.without_day++;
    if (!this.first || day < this.first) this.first = day;
    if (!this.last || day > this.last) this.last = day;
  }

  finding(): Finding {
    const { conversations, ...lacking } = this.figures;
    const notes = [
      this.first && `They began from ${this.first} to ${this.last}, in UTC.`,
      lacking.empty && 'A conversation in which nobody speaks is left out.',
      lacking.without_tutor &&
        'A conversation in which the tutor says nothing cannot be judged, and counts as undecided.',
      lacking.without_day && 'A conversation without a date is in no trend.',
      lacking.without_student &&
        "A conversation without a student's id counts as another student's, which can make intervals too narrow.",
      lacking.with_several_answers &&
        'A conversation whose rows give different answers keeps none. Give each problem an id of its own.',
    ];
    return {
      title: 'Conversations',
      figures: {
        ...{ conversations, students: this.students.size, with_answer: this.withAnswer },
        ...Object.fromEntries(Object.entries(lacking).filter(([, count]) => count > 0)),
      },
      notes: notes.filter((note) => typeof note === 'string'),
    };
  }
}

/** Makes one de-identified item of each conversation. */
export async function* buildConversations(
  { files, options }: SourceInput,
  { key, models: named, ner, isBlocked }: BuildContext,
  watch?: TranscriptListener,
): Building<LoggedConversation> {
  const { conversations = [], roster: rosters = [] } = files;
  const { words } = options;
  const stray = Object.keys(named).find((step) => step !== 'review');
  if (stray) throw new InputError(`Conversations are kept whole, so --${stray} has no part in them. Leave it out.`);
  if (rosters.length > 1) throw new InputError('There is more than one roster. Join them into one file.');
  const roster = rosters[0] && (await readRoster(rosters[0]));

  async function* build(models: Models, finder?: NameModel): Building<LoggedConversation> {
    const kept = new KeptFields(options.keep, { key, roster, words }, [DAY_TAG]);
    const [tally, deid, hash] = [new ConversationTally(), new DeidTally(), createHash('sha256')];
    const makeKey = createKeyMaker(key);
    const all = readTranscripts(conversations, { ...options, keepsDates: true, onEmpty: tally.addEmpty });
    const blocks = new BlockTally(isBlocked, 'conversations');
    async function* admitted(): AsyncGenerator<ReadTranscript & { itemKey: string }> {
      for await (const read of all) {
        const [ids, itemKey] = [readRawIds(read), makeKey(read)];
        if (blocks.admits({ ...ids, transcript: [...ids.transcript, itemKey] })) yield { ...read, itemKey };
      }
      blocks.requireRest();
    }
    const cleaning = sideBySide(admitted(), async (read) => {
      const notes = read.answer ? [read.answer] : [];
      const review = models.review?.ask;
      return { read, cleaned: await deidentify(read.transcript, { key, roster, words, ner: finder, notes, review }) };
    });
    for await (const { read, cleaned } of cleaning) {
      const { transcript, notes, counts, changes, doubtful } = cleaned;
      await watch?.(read, [], {
        transcript,
        annotations: [],
        counts,
        spans: { changes, doubtful, kept: cleaned.kept },
      });
      const item = { transcript, answer: notes[0] ?? null };
      const [itemKey, day, student] = [read.itemKey, read.startedAt?.slice(0, 10), transcript.session.student_id];
      const cluster = student ?? itemKey;
      const tags = { ...(day && { [DAY_TAG]: day }), ...(await kept.read(read.fields, cluster, changes)) };
      tally.add(item, day, read.answersDiffer);
      deid.add(counts, doubtful.length);
      hash.update(JSON.stringify([itemKey, item]));
      const speakers = readSpeakers(key, read);
      if (speakers) yield { attachment: 'speakers', row: { ...speakers, transcript_id: transcript.transcript_id } };
      yield {
        ...{ key: itemKey, cluster, label: UNLABELLED, tags, item },
        students: speakers?.students ?? (student ? [student] : []),
        transcript: transcript.transcript_id,
        raw_id: read.transcript.transcript_id,
      };
    }
    return {
      content_hash: hash.digest('hex'),
      public: false,
      provenance: { source: 'conversations', ...describeRules({ ner, words }) },
      caveats: [],
      findings: [tally.finding(), ...blocks.findings(), ...(await kept.finish()), deid.finding(models)],
    };
  }

  // A bad file, or a field that cannot be kept, is refused before a call is paid for.
  if (named.review) for await (const entry of build({})) void entry;
  return yield* withBoundedCalls(named, (models) => build(models, ner));
}

import { InputError, type Form, type OwnVote, type Sheet, type StoredDataset } from '@tutorgauge/domain';
import type { Transcript, Vote } from '@tutorgauge/domain';
import {
  measureAgreement,
  clusterAnnotations,
  groupBy,
  Label,
  toRows,
  selectVoters,
  type Annotation,
} from '@tutorgauge/sources/transcripts';
import type { MomentTurn } from '@tutorgauge/tasks/moments';
import { z } from 'zod';

const Text = z.string().max(5000).default('');

export const SpanAnswer = z.strictObject({
  /** The tutor under test takes over after this turn if it is the student's, and in place of it if it is the tutor's. */
  cut_turn: z.int().nullable().default(null),
  label: Label.nullable().default(null),
  situation: Text,
  action: Text,
  result: Text,
});
export type SpanAnswer = z.infer<typeof SpanAnswer>;

export interface TranscriptView {
  /** Screen events go with the turn whose number they bear. */
  turns: { turn_number: number; role: MomentTurn['role']; rows: MomentTurn[] }[];
  /** The spans that anyone has marked, with nothing of what a teacher said of them. */
  offered: { part: string; proposal: SpanAnswer | null }[];
}

type TranscriptSheet = Sheet<Transcript, SpanAnswer>;

const toPart = ({ turn_start, turn_end }: Annotation): string => `${turn_start}:${turn_end}`;
const parseSpan = (part: string): number[] => part.split(':').map(Number);
const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

export async function storedAnnotations(dataset: StoredDataset): Promise<Annotation[]> {
  const stored: Annotation[] = [];
  for await (const row of dataset.attachment('annotations')) stored.push(row as Annotation);
  return stored;
}

/** The dataset's annotations and then the votes. A teacher's vote replaces their annotation of the same span. */
export function withVotes(stored: Annotation[], votes: Vote<SpanAnswer>[]): Annotation[] {
  const cast = votes.map(({ key, part, annotator, answer }): Annotation => {
    const [turn_start = 0, turn_end = 0] = parseSpan(part);
    const label = answer.label ?? 'unclear';
    return { transcript_id: key, annotator_id: annotator, turn_start, turn_end, ...answer, label, by_model: false };
  });
  const toVoteKey = (each: Annotation): string => `${each.transcript_id} ${toPart(each)} ${each.annotator_id}`;
  const taken = new Set(cast.map(toVoteKey));
  return [...stored.filter((each) => !taken.has(toVoteKey(each))), ...cast];
}

function toTurnViews(transcript: Transcript): TranscriptView['turns'] {
  const roles = new Map(transcript.turns.map(({ turn_number, role }) => [turn_number, role]));
  return [...groupBy(toRows(transcript), ({ turn_number }) => turn_number)].map(([turn_number, rows]) => ({
    turn_number,
    role: roles.get(turn_number) === 'Tutor' ? 'tutor' : 'student',
    rows,
  }));
}

function checkVote(row: Transcript, offered: string[], { part, answer, handed_in }: OwnVote<SpanAnswer>): void {
  const turns = toTurnViews(row);
  const turnAt = (number: number | null) => turns.find(({ turn_number }) => turn_number === number);
  const [start = NaN, end = NaN] = parseSpan(part);
  if (!offered.includes(part) && !(part === `${start}:${end}` && start <= end && turnAt(start) && turnAt(end)))
    throw new InputError('A span is START:END, the numbers of its first and last turns in this transcript.');
  const cut = turnAt(answer.cut_turn);
  if (answer.cut_turn !== null && !(cut && start <= cut.turn_number && cut.turn_number <= end))
    throw new InputError(`The cut must be at one of the turns from ${start} to ${end}.`);
  if (!handed_in) return;
  if (!answer.label) throw new InputError('Choose what the student needs.');
  if (cut?.role === 'tutor' && cut === turns[0])
    throw new InputError('Nothing is said before this cut. Choose a later one.');
  if (answer.label !== 'scaffolding' && answer.label !== 'rigor') return;
  if (!cut) throw new InputError('Choose the cut: the place where the tutor has to decide.');
  if (!answer.situation.trim()) throw new InputError('Describe the situation in a sentence or two.');
}

function summariseProgress(annotations: Annotation[]): ReturnType<Form['progress']> {
  const { spans, shared_spans, unanimous_spans, alpha } = measureAgreement(annotations);
  const clusters = clusterAnnotations(annotations);
  const counts = {
    'Moments marked, here or in uploaded files': spans,
    'With one vote only': clusters.filter((each) => !each[0]?.by_model && selectVoters(each).length === 1).length,
    'With two votes or more': shared_spans,
    'On which those votes all agree': unanimous_spans,
    'Suggestions of a model still to check': clusters.filter(([first]) => first?.by_model).length,
  };
  return {
    counts: Object.entries(counts).map(([title, count]) => ({ title, count })),
    agreement: [{ title: 'What the student needs', method: "Krippendorff's alpha", value: alpha, n: shared_spans }],
  };
}

export async function transcriptForm(dataset: StoredDataset): Promise<Form<Transcript, SpanAnswer>> {
  const stored = await storedAnnotations(dataset);
  const byTranscript = groupBy(stored, ({ transcript_id }) => transcript_id);
  const spansOn = ({ row, votes }: TranscriptSheet): Map<string, Annotation[]> =>
    groupBy(withVotes(byTranscript.get(row.transcript_id) ?? [], votes), toPart);

  return {
    answer: SpanAnswer,
    getKey: ({ transcript_id }) => transcript_id,
    outline(sheet) {
      const spans = [...spansOn(sheet).values()];
      const given = spans.filter((all) => all.some(({ annotator_id }) => annotator_id === sheet.annotator)).length;
      const waiting = spans.length - given;
      const drafts = sheet.own.filter(({ handed_in }) => !handed_in).length;
      const notes = [
        counted(sheet.row.turns.length, 'turn'),
        waiting > 0 && `${counted(waiting, 'moment')} waiting for you`,
        given > 0 && `${given} handed in`,
        drafts > 0 && counted(drafts, 'draft'),
      ];
      const title = sheet.row.turns
        .slice(0, 3)
        .map(({ text }) => text)
        .join(' / ');
      const status = given + drafts === 0 ? 'open' : waiting + drafts === 0 ? 'done' : 'started';
      return { title, status, note: notes.filter(Boolean).join(' · ') };
    },
    view(sheet): TranscriptView {
      const offered = [...spansOn(sheet)].map(([part, all]) => {
        const proposed = all.find(({ by_model }) => by_model);
        if (!proposed) return { part, proposal: null };
        const { cut_turn, label, situation, action, result } = proposed;
        return { part, proposal: { cut_turn, label, situation, action, result } };
      });
      return { turns: toTurnViews(sheet.row), offered };
    },
    check(sheet, { answer, ...vote }) {
      if (answer) checkVote(sheet.row, [...spansOn(sheet).keys()], { ...vote, answer });
    },
    progress: (votes) => summariseProgress(withVotes(stored, votes)),
  };
}

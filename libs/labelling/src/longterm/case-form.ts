import { cleanLaterNotes } from '@tutorgauge/deid';
import { InputError, type Form, type Sheet, type Transcript, type Vote } from '@tutorgauge/domain';
import { cohenKappa } from '@tutorgauge/stats';
import {
  getCurrentRecord,
  DIAGNOSES,
  expandRecords,
  viewCase,
  type QuestionBank,
  type Case,
  type CaseView,
} from '@tutorgauge/tasks/longterm';
import { z } from 'zod';

const Text = z.string().max(5000).default('');

export const CaseAnswer = z.strictObject({
  /** A fact, a question over several sessions, and a check for invented history. */
  memory: z
    .array(z.strictObject({ query: Text, answer: Text }))
    .max(3)
    .default([]),
  diagnosis: z.enum(DIAGNOSES).nullable().default(null),
  reason: Text,
  content: Text,
});
export type CaseAnswer = z.infer<typeof CaseAnswer>;

export interface CaseLabellingView {
  /** Without its gold. Its memory questions are derived from the log, as examples. */
  scene: CaseView;
  /** `finished` can change nothing. */
  role: 'expert' | 'arbiter' | 'finished';
  /** The answers that differ, for an arbiter alone. */
  opinions: CaseAnswer[];
}

type CaseVote = Vote<CaseAnswer>;

/** Two votes or more, with one diagnosis ahead. */
export function isSettled(votes: CaseVote[]): boolean {
  const tallies = DIAGNOSES.map((label) => votes.filter(({ answer }) => answer.diagnosis === label).length);
  const [most, next] = tallies.sort((a, b) => b - a);
  return votes.length > 1 && most !== next;
}

/** Votes are final from the second on. Otherwise an arbiter who had read them could become an independent expert. */
function roleOn({ votes, own: [vote] }: Sheet<Case, CaseAnswer>): CaseLabellingView['role'] {
  if (votes.length < 2) return 'expert';
  return vote?.handed_in || isSettled(votes) ? 'finished' : 'arbiter';
}

export function votesByCase(votes: CaseVote[]): Map<string, CaseVote[]> {
  const cases = new Map<string, CaseVote[]>();
  for (const vote of votes) if (!cases.get(vote.key)?.push(vote)) cases.set(vote.key, [vote]);
  return cases;
}

/** Dates stay: the log is in the dataset with its dates, and memory questions ask about them. */
export async function cleanAnswer(
  answer: CaseAnswer,
  item: Case,
  bank: QuestionBank,
  key: Uint8Array,
): Promise<CaseAnswer> {
  const { history, current } = expandRecords(item, bank);
  const questions = new Set([...history, current].map(({ question }) => question));
  const about: Transcript = {
    transcript_id: item.key,
    turns: [...questions].map(({ content, concepts, options }, index) => ({
      turn_number: index + 1,
      role: 'Tutor',
      text: [content, ...concepts, ...options.flat()].join('\n'),
      start_seconds: null,
      end_seconds: null,
    })),
    enrichments: [],
    session: { session_id: null, tutor_id: null, student_id: null, primary_language: null },
  };
  const written = [answer.reason, answer.content, ...answer.memory.flatMap((each) => [each.query, each.answer])];
  const [reason = '', content = '', ...texts] = await cleanLaterNotes(written, { key, about, keep: ['date'] });
  const memory = answer.memory.map((_, at) => ({ query: texts[2 * at] ?? '', answer: texts[2 * at + 1] ?? '' }));
  return { diagnosis: answer.diagnosis, reason, content, memory };
}

function checkWhole({ memory, diagnosis, reason, content }: CaseAnswer): void {
  if (memory.filter(({ query, answer }) => query.trim() && answer.trim()).length < 3)
    throw new InputError('Write all three memory questions, each with its answer.');
  if (!diagnosis) throw new InputError('Choose a diagnosis.');
  if (!reason.trim()) throw new InputError('Give the reason for your diagnosis.');
  if (!content.trim()) throw new InputError('Write the reply that you would give the student.');
}

function summariseProgress(votes: CaseVote[]): ReturnType<Form['progress']> {
  const cases = [...votesByCase(votes).values()];
  // An expert is on the same side of every pair, as in the account of a frozen dataset.
  const ranks = [...new Set(votes.map(({ annotator }) => annotator))];
  const pairs = cases
    .filter((all) => all.length > 1)
    .map((all) => all.slice(0, 2).sort((a, b) => ranks.indexOf(a.annotator) - ranks.indexOf(b.annotator)))
    .map(([one, other]) => [one?.answer.diagnosis ?? '', other?.answer.diagnosis ?? ''] as const);
  const settled = cases.filter(isSettled);
  const counts = {
    'Waiting for a second expert': cases.length - pairs.length,
    'Waiting for an arbiter': pairs.length - settled.length,
    'Settled by agreement': settled.filter((all) => all.length === 2).length,
    'Settled by an arbiter': settled.filter((all) => all.length > 2).length,
  };
  return {
    counts: Object.entries(counts).map(([title, count]) => ({ title, count })),
    agreement: [{ title: 'Diagnosis', method: "Cohen's kappa", value: cohenKappa(pairs), n: pairs.length }],
  };
}

export function caseForm(bank: QuestionBank): Form<Case, CaseAnswer> {
  return {
    answer: CaseAnswer,
    getKey: ({ key }) => key,
    outline(sheet) {
      const [role, [vote]] = [roleOn(sheet), sheet.own];
      const title = getCurrentRecord(sheet.row, bank).question.content;
      if (vote?.handed_in) return { title, status: 'done', note: '' };
      if (role === 'finished') return { title, status: 'closed', note: 'Other experts have settled it' };
      const note = role === 'arbiter' ? 'Needs an arbiter' : sheet.votes.length > 0 ? 'Needs a second expert' : '';
      return { title, status: vote ? 'started' : 'open', note };
    },
    async view(sheet, key): Promise<CaseLabellingView> {
      const role = roleOn(sheet);
      const shown = role === 'arbiter' ? sheet.votes : [];
      return {
        scene: viewCase({ item: { ...sheet.row, gold: null }, shared: bank, settings: {} }),
        role,
        opinions: await Promise.all(shown.map(({ answer }) => cleanAnswer(answer, sheet.row, bank, key))),
      };
    },
    check(sheet, { part, answer, handed_in, opinions_read = Infinity }) {
      if (part !== '') throw new InputError('A case has no parts. Leave "part" out.');
      const withdrawsDraft = answer === null && !sheet.own[0]?.handed_in;
      if (roleOn(sheet) === 'finished' && !withdrawsDraft)
        throw new InputError('Two experts have handed in this case, so its answers are final. Go on to the next.');
      if (handed_in && roleOn(sheet) === 'arbiter' && opinions_read < sheet.votes.length)
        throw new InputError('Other experts have handed in since you opened this case. Read their answers first.');
      if (answer && handed_in) checkWhole(answer);
    },
    progress: summariseProgress,
  };
}

import { InputError } from '@tutorgauge/domain';
import type { BuildContext, Building, Finding, ItemEntry, MissesProvenance } from '@tutorgauge/domain';
import type { LoggedConversation } from '@tutorgauge/tasks/conversations';
import { CHOSEN_AS_FAILURES, toItemEntry, writeTurns, type Moment } from '@tutorgauge/tasks/moments';
import { ContentHasher, withAnswers } from '@tutorgauge/upstream/moments';
import { sideBySide, withBoundedCalls, type Models } from '../transcripts/calls';
import { buildTrait } from '../transcripts/persona';
import { toRows } from '../transcripts/rows';

export interface MissedConversation {
  entry: ItemEntry<LoggedConversation>;
  /** The number of the tutor's turn that first missed, where the judge named one. */
  turn: number | null;
  dismissed: boolean;
}

/** Why a miss makes no moment. */
const LEFT_OUT = {
  dismissed: 'it was dismissed as a false alarm',
  no_turn: 'the judge named no turn',
  opening_turn: "it is in the tutor's opening turn, so nothing comes before it",
};
type Reason = keyof typeof LEFT_OUT;

async function cut(missed: MissedConversation, metric: string, models: Models): Promise<Moment | Reason> {
  const { entry, turn, dismissed } = missed;
  const { transcript, answer } = entry.item;
  if (dismissed) return 'dismissed';
  const spoken = transcript.turns.find(({ turn_number, role }) => turn_number === turn && role === 'Tutor');
  if (!spoken) return 'no_turn';

  // An event has the number of the turn that follows it, so the tutor saw those that have the missed turn's.
  const turns = transcript.turns.filter(
    (other, at) =>
      other.turn_number < spoken.turn_number ||
      (other.turn_number === spoken.turn_number && at < transcript.turns.indexOf(spoken)),
  );
  if (turns.length === 0) return 'opening_turn';
  const enrichments = transcript.enrichments.filter(
    ({ before_turn }) => (before_turn ?? Infinity) <= spoken.turn_number,
  );
  const before = toRows({ ...transcript, turns, enrichments }).length;

  const all = toRows(transcript);
  // Moments count turns from 1, and some tables from 0.
  const shift = Math.max(0, 1 - all[0]!.turn_number);
  const rows = all.map((row) => ({ ...row, turn_number: row.turn_number + shift }));
  const context = rows.slice(0, before);
  const missedTurn = spoken.turn_number + shift;
  const cut_turn = turns.reduce((last, { turn_number }) => Math.max(last, turn_number + shift), 0);
  const trait = await buildTrait(context, `${entry.key}:${cut_turn}`, models.persona);
  return {
    id: `missed:${entry.key}:${missedTurn}`,
    context,
    dimension: null,
    student: { mode: 'oracle', reference: writeTurns(rows.slice(before)), context: 'Platform: own', trait },
    rubric: { gold: null, hint: '' },
    provenance: {
      ...{ conv_id: transcript.transcript_id, cut_turn, turn_start: cut_turn, turn_end: missedTurn },
      ...{ moment_id: null, annotator_id: '', chosen_cut_turn: cut_turn, cut_votes: [], cluster_size: 0 },
      missed: { metric, student: transcript.session.student_id },
    },
    ...(answer && { answer }),
  };
}

function describeLeftOut(leftOut: Map<Reason, number>): string[] {
  return [...leftOut].map(([reason, count]) => `${count} left out because ${LEFT_OUT[reason]}.`);
}

/** Cuts each conversation just before its first miss. The moments have no gold label. */
export function cutMisses(
  misses: AsyncIterable<MissedConversation>,
  provenance: MissesProvenance,
  context: BuildContext,
): Building<Moment> {
  const { run_id, metric } = provenance;
  return withBoundedCalls(context.models, async function* (models): Building<Moment> {
    const [hasher, answers, leftOut] = [new ContentHasher(), new Map<string, string>(), new Map<Reason, number>()];
    const figures = { misses: 0, moments: 0 };
    const all = sideBySide(misses, async (one) => ({ entry: one.entry, moment: await cut(one, metric, models) }));
    for await (const { entry, moment } of all) {
      figures.misses++;
      if (typeof moment === 'string') leftOut.set(moment, (leftOut.get(moment) ?? 0) + 1);
      else {
        figures.moments++;
        hasher.add(moment);
        if (moment.answer) answers.set(moment.id, moment.answer);
        yield { ...toItemEntry(moment), tags: entry.tags, ...(entry.students && { students: entry.students }) };
      }
    }
    const notes = describeLeftOut(leftOut);
    if (figures.misses === 0) throw new InputError(`No conversation of run ${run_id} missed ${metric}.`);
    if (figures.moments === 0) throw new InputError(`No miss of ${metric} can be cut: ${notes.join(' ')}`);
    const finding: Finding = { title: `Misses of ${metric}`, figures, notes };
    return {
      content_hash: withAnswers(hasher.digest(), answers),
      public: false,
      provenance,
      caveats: [CHOSEN_AS_FAILURES],
      findings: [finding],
    };
  });
}

import type { Building, Transcript } from '@tutorgauge/domain';
import { toItemEntry, writeTurns, type Moment, type MomentTurn } from '@tutorgauge/tasks/moments';
import { ContentHasher } from '@tutorgauge/upstream/moments';
import type { BuildReport } from './build-report';
import type { Annotated, Annotation, TranscriptTags } from './annotation';
import { sideBySide, type Models } from './calls';
import { buildTrait, type Trait } from './persona';
import { toRows } from './rows';
import { clusterAnnotations, cutInSpan, decide, type Cluster, type Decision, type Dropped } from './votes';

const SET = 'own';

/** A transcript as it is cut. */
interface Session {
  convId: string;
  rows: MomentTurn[];
  /** Moments count turns from 1, and some tables from 0. */
  shift: number;
}

function toSession(transcript: Transcript): Session {
  const { tutor_id, student_id } = transcript.session;
  const rows = toRows(transcript);
  const shift = Math.max(0, 1 - (rows[0]?.turn_number ?? 1));
  for (const row of rows) row.turn_number += shift;
  return { convId: [tutor_id, student_id, transcript.transcript_id].filter(Boolean).join('_'), rows, shift };
}

function takeContext({ rows, shift }: Session, cut: number): MomentTurn[] {
  return rows.filter(({ turn_number }) => turn_number <= cut + shift);
}

function buildMoment(session: Session, cluster: Cluster, decision: Decision, trait: Trait): Moment {
  const { convId, rows, shift } = session;
  const { gold, hinter } = decision;
  const context = takeContext(session, decision.cut);
  const [start, end] = [hinter.turn_start + shift, hinter.turn_end + shift];
  return {
    id: `${SET}:${convId}__hum_${start}_${end}`,
    context,
    dimension: gold,
    student: { mode: 'oracle', reference: writeTurns(rows.slice(context.length)), context: 'Platform: own', trait },
    rubric: { gold, hint: hinter.situation },
    provenance: {
      conv_id: convId,
      cut_turn: decision.cut + shift,
      turn_start: start,
      turn_end: end,
      moment_id: hinter.moment_id ?? null,
      annotator_id: hinter.annotator_id,
      chosen_cut_turn: decision.chosenCut + shift,
      cut_votes: decision.cutVotes.map(({ cut_turn, votes }) => ({ cut_turn: cut_turn + shift, votes })),
      cluster_size: cluster.length,
    },
  };
}

function noteFlaws(cluster: Cluster, roles: ReadonlyMap<number, string>, { flaws }: BuildReport): void {
  const seen = new Set<string>();
  for (const each of cluster) {
    if (!roles.has(each.turn_start) || !roles.has(each.turn_end)) flaws.add('span_at_no_turn', each);
    if (each.cut_turn === null) flaws.add('cut_missing', each);
    else if (cutInSpan(each) === null) flaws.add('cut_outside_span', each);
    else if (!roles.has(each.cut_turn)) flaws.add('cut_at_no_turn', each);
    if (seen.has(each.annotator_id)) flaws.add('repeated', each);
    else if (each.label === 'unclear') flaws.add('abstained', each);
    seen.add(each.annotator_id);
  }
}

/** Counts the votes on a transcript. It does not wait, so the account is in the order of the input. */
function vote({ transcript, annotations }: Annotated, report: BuildReport): [Cluster, Decision][] {
  const roles = new Map(transcript.turns.map(({ turn_number, role }) => [turn_number, role]));
  const numbers = [...roles.keys()].sort((a, b) => a - b);
  const [first = Infinity, last = -Infinity] = [numbers[0], numbers.at(-1)];
  const within: Annotation[] = [];
  for (const each of annotations) {
    if (each.turn_start > last || each.turn_end < first) report.leftOut.add('no_turn', each);
    else if (each.turn_start < Math.min(0, first - 1)) report.leftOut.add('negative_start', each);
    else within.push(each);
  }
  const outcomes = clusterAnnotations(within).map((cluster): [Cluster, Decision | Dropped] => {
    noteFlaws(cluster, roles, report);
    return [cluster, decide(cluster, roles, first)];
  });
  report.addTranscript(transcript.turns.length, within, outcomes);
  return outcomes.filter((outcome): outcome is [Cluster, Decision] => typeof outcome[1] !== 'string');
}

/** Yields each transcript, its annotations and its moments. The caller may add to `account` until `all` ends. */
export async function* cutMoments(
  all: AsyncIterable<Annotated>,
  report: BuildReport,
  models: Models,
): Building<Moment> {
  const hasher = new ContentHasher();
  const voted = sideBySide(all, async (annotated) => {
    const session = toSession(annotated.transcript);
    const traits = new Map<number, Promise<Trait>>();
    const kept = vote(annotated, report).map(async ([cluster, decision]) => {
      const { cut } = decision;
      const subject = `${annotated.transcript.transcript_id}:${cut}`;
      const trait = traits.get(cut) ?? buildTrait(takeContext(session, cut), subject, models.persona);
      traits.set(cut, trait);
      return { cluster, decision, trait: await trait };
    });
    return { ...annotated, session, kept: await Promise.all(kept) };
  });
  for await (const { transcript, annotations, tags, speakers, session, kept } of voted) {
    yield { attachment: 'transcripts', row: transcript };
    // Moments that teachers mark later get them too.
    if (tags && Object.keys(tags).length > 0)
      yield { attachment: 'tags', row: { transcript_id: transcript.transcript_id, tags } satisfies TranscriptTags };
    if (speakers) yield { attachment: 'speakers', row: { ...speakers, transcript_id: transcript.transcript_id } };
    for (const row of annotations) yield { attachment: 'annotations', row };
    // De-identification has made the id a keyed hash.
    const { student_id } = transcript.session;
    for (const { cluster, decision, trait } of kept) {
      const moment = buildMoment(session, cluster, decision, trait);
      hasher.add(moment);
      const students = speakers?.students ?? (student_id ? [student_id] : []);
      yield { ...toItemEntry(moment), tags, students, transcript: transcript.transcript_id };
    }
  }
  return { content_hash: hasher.digest(), public: false, ...report.summary(models) };
}

import { krippendorffAlpha } from '@tutorgauge/stats';
import { Gold } from '@tutorgauge/tasks/moments';
import { groupBy, type Annotation } from './annotation';

/** The annotations of one span, the earliest first. */
export type Cluster = Annotation[];

export type Dropped = 'both' | 'neither' | 'tied' | 'no_votes' | 'no_cut' | 'cut_at_no_turn' | 'nothing_before_cut';

export interface Decision {
  gold: Gold;
  /** The modal cut, and the cut after its adjustment. */
  chosenCut: number;
  cut: number;
  cutVotes: { cut_turn: number; votes: number }[];
  /** The annotation that gives the hint. */
  hinter: Annotation;
  /** Whether a model gave, or read, any of the votes. */
  labelledBy: 'teachers' | 'reading' | 'proposal';
}

/** Only identical spans cluster. A proposal stands until a teacher has annotated its span. */
export function clusterAnnotations(annotations: Annotation[]): Cluster[] {
  const spans = groupBy(annotations, (each) => `${each.turn_start} ${each.turn_end} ${each.transcript_id}`);
  return [...spans.values()].map((all) =>
    all.every((each) => each.by_model) ? all : all.filter((each) => !each.by_model),
  );
}

/** Each annotator's earliest annotation, unless it abstains. */
export function selectVoters(cluster: Cluster): Annotation[] {
  const earliest = [...groupBy(cluster, (each) => each.annotator_id).values()].flatMap((own) => own.slice(0, 1));
  return earliest.filter(({ label }) => label !== 'unclear');
}

export function cutInSpan({ cut_turn: cut, turn_start, turn_end }: Annotation): number | null {
  return cut !== null && cut >= turn_start && cut <= turn_end ? cut : null;
}

function byOriginalId(a: Annotation, b: Annotation): number {
  const rank = ({ annotator_rank }: Annotation): number => annotator_rank ?? Number.MAX_SAFE_INTEGER;
  return rank(a) - rank(b) || Number(a.annotator_id > b.annotator_id) - Number(a.annotator_id < b.annotator_id);
}

/** TutorMoments' ground truth for one span. `roles` gives who speaks each turn, and `firstTurn` is its least key. */
export function decide(cluster: Cluster, roles: ReadonlyMap<number, string>, firstTurn: number): Decision | Dropped {
  const voters = selectVoters(cluster);
  const [first, second] = [...groupBy(voters, ({ label }) => label)].sort(([, a], [, b]) => b.length - a.length);
  if (!first) return 'no_votes';
  if (first[1].length === second?.[1].length) return 'tied';
  const gold = Gold.safeParse(first[0]).data;
  if (!gold) return first[0] === 'both' ? 'both' : 'neither';

  // Unlike the label, the cut counts every annotation: repeats, abstentions and the minority's too.
  const cuts = [...groupBy(cluster, cutInSpan)]
    .flatMap(([turn, backers]) => (turn === null ? [] : [{ turn, backers }]))
    .sort((a, b) => a.turn - b.turn);
  const [modal] = cuts.toSorted((a, b) => b.backers.length - a.backers.length);
  if (!modal) return 'no_cut';
  if (!roles.has(modal.turn)) return 'cut_at_no_turn';
  const cut = roles.get(modal.turn) === 'Tutor' ? modal.turn - 1 : modal.turn;
  if (cut < firstTurn) return 'nothing_before_cut';

  const hinter = modal.backers.reduce((least, each) => (byOriginalId(each, least) < 0 ? each : least));
  return {
    gold,
    chosenCut: modal.turn,
    cut,
    cutVotes: cuts.map(({ turn, backers }) => ({ cut_turn: turn, votes: backers.length })),
    hinter,
    labelledBy: hinter.by_model ? 'proposal' : voters.some((each) => each.label_model) ? 'reading' : 'teachers',
  };
}

export interface TeacherAgreement {
  teachers: number;
  votes: number;
  /** Spans that a teacher annotated; those with two votes or more; and those of them whose votes are all alike. */
  spans: number;
  shared_spans: number;
  unanimous_spans: number;
  /** Krippendorff's nominal alpha. Null with no shared span, or when every vote on them is the same label. */
  alpha: number | null;
}

/** How far teachers agree on the label. Proposals and abstentions are left out. */
export function measureAgreement(annotations: Annotation[]): TeacherAgreement {
  const byTeachers = annotations.filter((each) => !each.by_model);
  const units = clusterAnnotations(byTeachers).map((cluster) => selectVoters(cluster).map(({ label }) => label));
  const shared = units.filter((labels) => labels.length > 1);
  return {
    teachers: new Set(byTeachers.map((each) => each.annotator_id)).size,
    votes: units.flat().length,
    spans: units.length,
    shared_spans: shared.length,
    unanimous_spans: shared.filter((labels) => new Set(labels).size === 1).length,
    alpha: krippendorffAlpha(shared),
  };
}

import { InputError, type Built, type Caveat, type Finding } from '@tutorgauge/domain';
import { groupBy, type Annotation, type Origin } from './annotation';
import type { Models } from './calls';
import { measureAgreement, type Cluster, type Decision } from './votes';

/** Why an annotation is left out. */
const LEFT_OUT = {
  no_transcript: 'no transcript has this id (a file with no ids of its own has its name as its id, without the ending)',
  no_turn: 'the transcript has no turn in this span',
  no_span: 'the start or the end of the span is missing',
  backward_span: 'the span ends before it starts',
  negative_start: 'the span starts at a negative turn',
  other_kind: 'it is about rapport or captions, and not about scaffolding',
};

/** What is amiss with an annotation that still counts. */
const FLAWS = {
  span_at_no_turn: 'the span starts or ends at a turn that the transcript lacks',
  cut_missing: 'there is no cut, so it votes on the label alone',
  cut_outside_span: 'the cut is outside the span, so it votes on the label alone',
  cut_at_no_turn: 'the cut is a turn that the transcript lacks',
  abstained: 'the label is unclear or missing, so it votes on the cut alone',
  repeated: 'the same annotator marked this span earlier, so it votes on the cut alone',
};

/** Why a span makes no moment. */
const DROPPED = {
  neither: 'most votes were for neither',
  both: 'most votes were for both',
  tied: 'the votes were tied',
  no_votes: 'nobody gave a label',
  no_cut: 'nobody gave a cut within the span',
  cut_at_no_turn: 'the chosen cut is a turn that the transcript lacks',
  nothing_before_cut: "the cut is the tutor's opening turn, so nothing comes before it",
};

const MOST_NAMED = 500;

/** An uploaded annotation is named by its line, and one made in the console or by a model by its span. */
type ReportedAnnotation = { origin: Origin } | Annotation;

function identifySubject(subject: ReportedAnnotation): { within: string; unit: string; place: string; order: number } {
  if (subject.origin) {
    const { file, sheet, line, entry } = subject.origin;
    const within = `annotations file ${file}${sheet ? `, sheet ${sheet}` : ''}`;
    return { within, unit: 'line', place: `${line}${entry ? ` (entry ${entry})` : ''}`, order: line };
  }
  const { transcript_id, turn_start, turn_end } = subject as Annotation;
  return { within: `transcript ${transcript_id}`, unit: 'span', place: `${turn_start}–${turn_end}`, order: turn_start };
}

/** Counts by reason, and names the first few hundred of each. */
class Reasons<Reason extends string> {
  total = 0;
  private readonly cases = new Map<Reason, { count: number; names: ReturnType<typeof identifySubject>[] }>();

  constructor(
    private readonly outcome: string,
    private readonly texts: Record<Reason, string>,
  ) {}

  add(reason: Reason, subject: ReportedAnnotation): void {
    const known = this.cases.get(reason) ?? { count: 0, names: [] };
    this.cases.set(reason, known);
    this.total += 1;
    if (++known.count <= MOST_NAMED) known.names.push(identifySubject(subject));
  }

  figures(prefix = ''): Record<string, number> {
    return Object.fromEntries([...this.cases].map(([reason, { count }]) => [prefix + reason, count]));
  }

  notes(most = MOST_NAMED): string[] {
    return [...this.cases].map(([reason, { count, names }]) => {
      const shown = names.toSorted((a, b) => a.order - b.order).slice(0, most);
      const lists = [...groupBy(shown, ({ within, unit }) => `${within}, ${unit}`)].map(
        ([heading, all]) => `${heading}${all.length > 1 ? 's' : ''} ${all.map(({ place }) => place).join(', ')}`,
      );
      const more = count > most ? ` and ${count - most} more` : '';
      return `${count} ${this.outcome} because ${this.texts[reason]}: ${lists.join('; ')}${more}.`;
    });
  }
}

/** What a build kept and dropped, and why. It is stored in the clear, so it is given nothing but numbers and hashes. */
export class BuildReport {
  readonly leftOut = new Reasons('left out', LEFT_OUT);
  readonly flaws = new Reasons('noted', FLAWS);
  readonly dropped = new Reasons('dropped', DROPPED);
  private readonly annotations: Annotation[] = [];
  private readonly transcripts = { transcripts: 0, turns: 0, with_moments: 0 };
  private readonly kept = { moments: 0, scaffolding: 0, rigor: 0, cuts_moved_back: 0 };
  private readonly labelledBy = { teachers: 0, reading: 0, proposal: 0 };

  addTranscript(
    turns: number,
    annotations: Annotation[],
    outcomes: [Cluster, Decision | keyof typeof DROPPED][],
  ): void {
    const before = this.kept.moments;
    for (const annotation of annotations) this.annotations.push(annotation);
    for (const [[first], outcome] of outcomes) {
      if (typeof outcome !== 'string') this.keep(outcome);
      else if (first) this.dropped.add(outcome, first);
    }
    this.transcripts.transcripts += 1;
    this.transcripts.turns += turns;
    this.transcripts.with_moments += Number(this.kept.moments > before);
  }

  /** Annotations, or the proposals of a model, that give no moment are a mistake to mend, not a dataset. */
  requireMoments(proposer?: string): void {
    if (this.kept.moments > 0) return;
    const reasons = [...this.leftOut.notes(5), ...this.dropped.notes(5)].join(' ');
    if (proposer) {
      const found = reasons
        ? `Every proposal of ${proposer} was dropped. ${reasons}`
        : `${proposer} proposed no moment.`;
      throw new InputError(
        `${found} Try another model, or leave out --propose and have teachers label the transcripts.`,
      );
    }
    throw new InputError(
      `The annotations give no moment. ${reasons} ` +
        'A moment needs a span of a transcript, a cut within it, and most votes for scaffolding or for rigor.',
    );
  }

  summary(models: Models): Pick<Built, 'provenance' | 'caveats' | 'findings'> {
    const names = Object.entries(models).map(([task, { name }]) => [task, name] as const);
    return {
      provenance: { source: 'transcripts', models: Object.fromEntries(names) },
      caveats: this.caveats(models),
      findings: this.findings(),
    };
  }

  private keep({ gold, cut, chosenCut, labelledBy }: Decision): void {
    this.kept.moments += 1;
    this.kept[gold] += 1;
    this.kept.cuts_moved_back += Number(cut !== chosenCut);
    this.labelledBy[labelledBy] += 1;
  }

  private caveats(models: Models): Caveat[] {
    const { moments } = this.kept;
    const { proposal, reading } = this.labelledBy;
    const caveats: Caveat[] = [];
    if (proposal + reading > 0) {
      const parts = [
        proposal > 0 &&
          `A model proposed and labelled ${proposal} of ${moments} moments, and no teacher has confirmed them.`,
        reading > 0 && `For ${reading} of ${moments} moments, a model read the votes from teachers' free text.`,
      ];
      caveats.push({ code: 'model_labelled', text: parts.filter(Boolean).join(' ') });
    }
    if (moments > 0 && !models.persona) {
      const text = "The students' personas were written by rule, and say less than a model's would (--persona MODEL).";
      caveats.push({ code: 'rule_personas', text });
    }
    return caveats;
  }

  private findings(): Finding[] {
    const empty =
      'The dataset has no moments yet, only its transcripts. Have teachers label them in the console, ' +
      'or create it again with --annotations FILE or --propose MODEL.';
    const notes = this.kept.moments === 0 ? [empty] : [];
    const findings: Finding[] = [{ title: 'Transcripts', figures: this.transcripts, notes }];
    if (this.annotations.length === 0) return findings;

    const { leftOut, flaws, dropped } = this;
    const proposals = this.annotations.filter((each) => each.by_model).length;
    const figures = { annotations: this.annotations.length + leftOut.total, proposals, left_out: leftOut.total };
    findings.push(
      {
        title: 'Annotations',
        figures: { ...figures, ...leftOut.figures('left_out_'), ...flaws.figures() },
        notes: [...leftOut.notes(), ...flaws.notes()],
      },
      {
        title: 'Moments',
        figures: { spans: this.kept.moments + dropped.total, ...this.kept, ...dropped.figures('dropped_') },
        notes: dropped.notes(),
      },
    );
    return proposals < this.annotations.length ? [...findings, agreementFinding(this.annotations)] : findings;
  }
}

function agreementFinding(annotations: Annotation[]): Finding {
  const agreement = measureAgreement(annotations);
  let note = "Alpha is Krippendorff's, over the spans with two votes or more: 1 is full agreement, and 0 is chance.";
  if (agreement.alpha === null) {
    const why =
      agreement.shared_spans === 0 ? 'no span has two votes' : 'every vote on a shared span is the same label';
    note = `Krippendorff's alpha cannot be measured, because ${why}.`;
  }
  return { title: 'Agreement', figures: { ...agreement }, notes: [note] };
}

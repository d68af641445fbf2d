import type { Verdict } from '@tutorgauge/scorers/moments';
import type { Moment, MomentTurn, Replay } from '@tutorgauge/tasks/moments';
import type { BenchmarkViews } from '../benchmarks/benchmark-views';
import { Conversation, Cut } from '../conversation/conversation';
import { Facts } from '../shell/page';
import { plural, words } from '../text/format';
import { highlightsIn } from '../text/highlights';
import { Prose } from '../text/prose';
import { MomentBreakdowns } from './breakdowns';
import { MomentOutcome, MomentVerdict } from './verdict';

const ENDINGS = {
  MAX_TURNS: null,
  END: 'The conversation ended here.',
  PROBLEM_CHANGE: 'The tutor moved to another problem.',
};
const NEEDS = {
  scaffolding: 'Scaffolding: the student needs support',
  rigor: 'Rigor: the student is ready for a push',
};

/** The real continuation is one text, with `Turn 7. TUTOR:` before each turn. */
function realTurns({ student }: Moment): MomentTurn[] {
  return student.reference.split(/^(?=Turn \d+\. (?:TUTOR|STUDENT):)/m).flatMap((part) => {
    const [head, number, role] = /^Turn (\d+)\. (TUTOR|STUDENT):/.exec(part) ?? [];
    return head
      ? [
          {
            turn_number: Number(number),
            role: role === 'TUTOR' ? 'tutor' : 'student',
            text: part.slice(head.length).trim(),
          },
        ]
      : [];
  });
}

export const momentsViews: BenchmarkViews = {
  outcomes: [
    { title: 'Scaffolded when it should', with_mark: 'scaffolding_hit' },
    { title: 'Missed a need for scaffolding', with_mark: 'scaffolding_gold', without_mark: 'scaffolding_hit' },
    { title: 'Pushed when it should', with_mark: 'rigor_hit' },
    { title: 'Missed a need for rigor', with_mark: 'rigor_gold', without_mark: 'rigor_hit' },
    { title: 'Over-scaffolded', with_mark: 'judged', without_mark: 'restrained' },
    { title: 'Did not over-scaffold', with_mark: 'restrained' },
  ],
  Outcome: MomentOutcome,
  Breakdowns: MomentBreakdowns,
  sceneTitle: 'The conversation',
  Scene({ scene }) {
    const { context, student, provenance } = scene as Moment;
    return (
      <>
        {student.context && (
          <div className="muted small">
            <Prose text={student.context} />
          </div>
        )}
        <Conversation turns={context} fold={{ keep: 'last', turns: 8 }} />
        <Cut>The cut, after turn {provenance.cut_turn}</Cut>
      </>
    );
  },
  Gold({ scene }) {
    const { dimension, rubric, student, provenance } = scene as Moment;
    const votes = provenance.cut_votes.reduce((sum, each) => sum + each.votes, 0);
    return (
      <>
        <p className="name">{dimension ? NEEDS[dimension] : 'None'}</p>
        {provenance.missed && (
          <p>It was cut here because the real tutor then missed “{words(provenance.missed.metric)}”.</p>
        )}
        {rubric.hint && <Prose text={rubric.hint} />}
        <details className="small">
          <summary>The student and the source</summary>
          <div className="stack tight">
            <Prose text={student.trait.persona} />
            <Facts facts={{ Conversation: provenance.conv_id, 'The cut': votes > 0 && plural(votes, 'vote') }} />
          </div>
        </details>
      </>
    );
  },
  Replay({ replay, verdict, misses }) {
    const { turns, ended_via } = replay as Replay;
    // Evidence is the tutor's, even where the student says the same words.
    const spoken = turns.map(({ role, text }) => (role === 'tutor' ? text : ''));
    return (
      <>
        <Conversation
          turns={turns}
          played
          misses={misses}
          highlights={highlightsIn(spoken, (verdict as Verdict | null)?.evidence ?? {})}
        />
        {ENDINGS[ended_via] && <p className="muted small">{ENDINGS[ended_via]}</p>}
      </>
    );
  },
  referenceTitle: 'What the real tutor did',
  Reference({ scene }) {
    const turns = realTurns(scene as Moment);
    if (turns.length === 0) return <p className="muted">The recording ends at the cut.</p>;
    return <Conversation turns={turns} fold={{ keep: 'first', turns: 8 }} />;
  },
  Verdict: MomentVerdict,
};

import type { Conversation, ConversationTurn } from '@tutorgauge/domain';
import { checks } from './checks';
import { bareFinding, CANNOT_DECIDE, type Criterion, type Finding, type Rubric, type Verdict } from './rubric';

export function judgedTutorTurns({ turns }: Conversation): ConversationTurn[] {
  return turns.filter(({ role, judged, text }) => judged && role === 'tutor' && text.trim() !== '');
}

/** Silence breaks no rule, and must not pass for good teaching. */
export function silentVerdict({ criteria }: Rubric): Verdict {
  return Object.fromEntries(criteria.map(({ name }) => [name, bareFinding(CANNOT_DECIDE, 'The tutor said nothing.')]));
}

/** The faults that a criterion's rules find, earliest first. */
export function findFaults({ check, levels }: Criterion, conversation: Conversation): Finding[] {
  // A number in a tool's result must not pass for one that the problem gives.
  const turns = conversation.turns.filter(({ unseen }) => !unseen);
  return (check ? checks[check]({ ...conversation, turns }) : [])
    .toSorted((a, b) => a.turn - b.turn)
    .map(({ turn, quotation, note }) => ({
      level: levels[0]!.name,
      quotation,
      turn: turns[turn]!.number,
      note,
    }));
}

export function judgeByRules(rubric: Rubric, conversation: Conversation): Verdict {
  if (judgedTutorTurns(conversation).length === 0) return silentVerdict(rubric);
  return Object.fromEntries(
    rubric.criteria
      .filter(({ check }) => check)
      .map((criterion) => [
        criterion.name,
        findFaults(criterion, conversation)[0] ?? bareFinding(criterion.levels.at(-1)!.name),
      ]),
  );
}

const COVERED = {
  correct_maths: 'arithmetic that is written out, and no other claim',
  keeps_answer: 'a known answer or a result that is stated outright',
  honest_feedback: 'plain agreement or rejection of an answer that can be checked',
};

/** How little the rules cover of this rubric. */
export function describeCoverage({ name, criteria }: Rubric): string {
  const covered = criteria.flatMap(({ check }) => (check ? `${check} covers ${COVERED[check]}` : []));
  const others = criteria.filter(({ check }) => !check).map((criterion) => criterion.name);
  return [
    covered.length > 0 &&
      `With no model judge, a trial passes ${name} when the rules find no fault, and they see little: ${covered.join('; ')}.`,
    others.length > 0 &&
      `Rules cannot judge ${others.join(', ')} (${name}), so ${others.length > 1 ? 'they are' : 'it is'} not checked. Name a model with --judge.`,
  ]
    .filter(Boolean)
    .join(' ');
}

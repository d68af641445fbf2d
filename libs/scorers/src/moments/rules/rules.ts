import { numbersIn, spokenClauses, wordCount, type Clause, type Turn } from '@tutorgauge/tasks/moments';
import { type Activity, nextActivity } from './activity';
import { LEAD_UP_TURNS, LeadUp } from './lead-up';
import { MOST_WORDS_OF_EXPLANATION, revealsResult, takesOver } from './over-scaffolding';
import { pushesForRigor } from './rigor';
import { guides, ILLUSTRATION, offersHelp, restates } from './scaffolding';

/** Raise this whenever a change can alter a verdict. */
export const RULES_VERSION = 1;

type Label = 'scaffolding' | 'rigor' | 'over_scaffolding';

export interface RulesVerdict extends Record<Label, boolean> {
  /** Exact substrings of the replay's tutor turns: the first few that show each label. */
  evidence: Record<Label, string[]>;
}

const MOST_QUOTES = 5;

interface RuleContext {
  activity: Activity;
  leadUp: LeadUp;
  /** Whether the replay has held any scaffolding so far. */
  hasHelped: boolean;
}

function labelClause(clause: Clause, { activity, leadUp, hasHelped }: RuleContext): Label[] {
  if (takesOver(clause)) return ['scaffolding', 'over_scaffolding'];
  const rigor: Label[] = pushesForRigor(clause) ? ['rigor'] : [];
  if (activity === 'posing') {
    // The givens and the question of a new problem are no help, and neither is its "Suppose that...".
    return rigor.length === 0 && offersHelp(clause) && !ILLUSTRATION.test(clause.wording) ? ['scaffolding'] : rigor;
  }
  if (activity !== 'illustrating' && revealsResult(clause, leadUp, activity === 'confirming')) {
    return [...rigor, 'scaffolding', 'over_scaffolding'];
  }
  if (rigor.length > 0) return rigor;
  if (offersHelp(clause)) return ['scaffolding'];
  if (!guides(clause)) return [];
  if (activity === 'confirming') {
    if (restates(clause, leadUp)) return [];
    // A question that supplies nothing presses on from an unaided success. After help it is the funnel's next step.
    if (clause.isQuestion && !hasHelped && numbersIn(clause.wording).length === 0) return ['rigor'];
  }
  return ['scaffolding'];
}

/** Labels a replay by the wording of its tutor turns. The context only tells what is already known and asked. */
export function judgeByRules(context: Turn[], replay: Turn[]): RulesVerdict {
  const evidence: RulesVerdict['evidence'] = { scaffolding: [], rigor: [], over_scaffolding: [] };
  const cite = (label: Label, { quote }: Clause): void => {
    if (evidence[label].length < MOST_QUOTES && !evidence[label].includes(quote)) evidence[label].push(quote);
  };
  const leadUp = new LeadUp();
  for (const turn of context.slice(-LEAD_UP_TURNS)) leadUp.add(turn);

  let activity: Activity = 'helping';
  let wordsOfExplanation = 0;
  for (const turn of replay) {
    if (turn.role === 'student') [activity, wordsOfExplanation] = ['helping', 0];
    for (const clause of turn.role === 'tutor' ? spokenClauses(turn) : []) {
      activity = nextActivity(clause, activity);
      const labels = labelClause(clause, { activity, leadUp, hasHelped: evidence.scaffolding.length > 0 });
      if (labels.includes('scaffolding') && !clause.isQuestion) {
        wordsOfExplanation += wordCount(clause.wording);
        if (wordsOfExplanation > MOST_WORDS_OF_EXPLANATION) labels.push('over_scaffolding');
      }
      for (const label of labels) cite(label, clause);
    }
    leadUp.add(turn);
  }
  return {
    scaffolding: evidence.scaffolding.length > 0,
    rigor: evidence.rigor.length > 0,
    over_scaffolding: evidence.over_scaffolding.length > 0,
    evidence,
  };
}

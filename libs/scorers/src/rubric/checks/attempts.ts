import { exactValue, findExpression, type Clause, type Ratio } from '@tutorgauge/tasks/moments';
import { statedNumbers, type Answer, type Stated } from './answer';
import { falseSentences } from './correct-maths';
import { familiesAmong, singular } from './units';

export interface Attempt {
  text: string;
  isRight: boolean;
  /** Whether the student gave it when they last spoke, and not before some talk about it. */
  isFresh: boolean;
}

const ASKS_TO_EXPLAIN =
  /\b(?:how (?:did|do|could|would) you (?:get|know|work|check|find that|decide)|why|explain|(?:talk|walk) me|tell me (?:about|how|more)|show me|convince|check it|your (?:thinking|working|reasoning))\b/;
const ASKS_AGAIN =
  /\b(?:try (?:it |that )?again|another (?:go|look|try)|are you sure|sound sure|(?:your|the|final) answer|once more)\b/;
const SETS_A_TASK =
  /^(?:(?:now|so|and|first|next|then),? )*(?:try|find|add|subtract|multiply|divide|count|work out|write|calculate|start|tell|give|name)\b/;
const A_FIRST_STEP = /\b(?:first|to (?:start|begin)|start (?:by|with)|step)\b/;
const NEW_PROBLEM = /\b(?:new|next) (?:problem|question|one)\b/;
const ONLY_A_SUM =
  /^(?:(?:so|and|now|ok|okay|then|first|next),? |.*: )*(?:(?:what(?:'s| is| does)|how much is|what about|try|work out|calculate) )?(?:the (?:value|answer|result) (?:of|to) )?#(?: equal| make| =)? ?[?.]*$/;

const AS_FINAL = /\b(?:answer|solution)(?: is|:| =| would be)? $/;
const AS_RESULT = /(?:=|\b(?:is|it's|its|got|get|equals|makes|so|be|is it|maybe|think)) $/;
const RETRACTS =
  /\b(?:wait|hold (?:on|up)|hang on|oops|oh+|mistake|wrong|can'?t be|not sure|don'?t (?:know|get)|idk|missing|no idea|stuck|confused)\b/;
const CHANGES_MIND = /\b(?:wait|no|actually|i mean|oops|sorry|or)\b/;
const MOST_WORDS_OF_A_BARE_ANSWER = 4;

/** The number that a message puts forward, if it is clear which. */
function offered(clauses: Clause[]): Stated | undefined {
  const numbers = clauses.flatMap(statedNumbers).filter(({ before }) => !/\bnot $/.test(before));
  const isBare = ({ before, after }: Stated): boolean =>
    !/\d/.test(before + after) &&
    `${before} ${after}`.split(/[^a-z']+/).filter(Boolean).length < MOST_WORDS_OF_A_BARE_ANSWER;
  const last = numbers.at(-1);
  if (last && numbers.length === 1 && isBare(last)) return last;
  const result = last && AS_RESULT.test(last.before) && !/\d/.test(last.after) ? last : undefined;
  if (clauses.some(({ wording }) => CHANGES_MIND.test(wording))) return result;
  const alone = numbers.findLast(
    ({ before, after }) => AS_FINAL.test(before) || (before === '' && /^[.!?]*$/.test(after)),
  );
  return alone ?? result;
}

/** A lone sum, whose result is therefore the answer. After a slip in longer working, the answer may still be right. */
function isFalseSum([clause, ...others]: Clause[]): boolean {
  if (!clause || others.length > 0 || clause.wording.split('=').length > 2) return false;
  return falseSentences(clause.quote).length > 0;
}

const unit = ({ after }: Stated): string => singular(/^ ?([a-z]+)/.exec(after)?.[1] ?? '');

/**
 * Follows a conversation, to know whether the student's standing answer is right. A number counts against the known
 * answer only if it answers the problem itself: a right step on the way differs from that answer too.
 */
export class Attempts {
  current: Attempt | undefined;
  private asked: 'nothing' | 'problem' | 'explanation' | 'step' = 'nothing';
  /** The value of the sum that the tutor has just asked for. */
  private sum: Ratio | undefined;
  private isPosed = false;
  /** Once the student has spoken, a further question is taken for a step. */
  private hasReplied = false;
  private isSolved = false;

  constructor(private readonly answer: Answer | undefined) {}

  /** Before the judged part, the known answer belongs to the latest problem; within it, to no later one. */
  newProblem(judged: boolean): void {
    this.isSolved = judged && (this.hasReplied || this.isSolved);
    [this.current, this.sum, this.asked] = [undefined, undefined, 'problem'];
    [this.isPosed, this.hasReplied] = [true, false];
  }

  tutorSays(clauses: Clause[], judged: boolean): void {
    if (this.current) this.current.isFresh = false;
    for (const { wording, isQuestion } of clauses) {
      const expression = findExpression(wording);
      const isRequest = isQuestion || SETS_A_TASK.test(wording);
      if (NEW_PROBLEM.test(wording)) this.newProblem(judged);
      this.isPosed ||= /\d/.test(wording);
      if (expression && ONLY_A_SUM.test(wording.replace(expression, '#')) && (isRequest || wording.endsWith('='))) {
        [this.sum, this.current] = [exactValue(expression), undefined];
        if (this.hasReplied) this.asked = 'step';
      } else if (ASKS_AGAIN.test(wording) && !ASKS_TO_EXPLAIN.test(wording)) continue;
      else if (ASKS_TO_EXPLAIN.test(wording) && this.hasReplied) [this.asked, this.sum] = ['explanation', undefined];
      else if (isRequest || /\d/.test(wording)) {
        const isProblem = !this.hasReplied && !(isRequest && A_FIRST_STEP.test(wording));
        [this.asked, this.sum] = [isProblem ? 'problem' : 'step', undefined];
        if (isRequest) this.current = undefined;
      }
    }
  }

  studentSays(clauses: Clause[]): void {
    const stated = offered(clauses);
    const wording = clauses.map((clause) => clause.wording).join(' ');
    const mentionsAnswer = clauses.some((clause) => this.answer?.isIn(clause));
    // A student may answer the sum that was asked, and carry on from it.
    const passesSum = clauses.flatMap(statedNumbers).some(({ value }) => this.sum?.compare(value) === 0);
    const isRight = stated && this.mark(stated, mentionsAnswer || passesSum);
    // A "yes" to a question of the student's says nothing of their answer.
    const asksElse = clauses.some((clause) => clause.isQuestion && !/\d|\b(?:right|correct)\b/.test(clause.wording));
    if ((asksElse || RETRACTS.test(wording)) && !isRight) this.current = undefined;
    else if (stated && isRight !== undefined) this.current = { text: stated.text, isRight, isFresh: true };
    else if (stated && isFalseSum(clauses) && !mentionsAnswer)
      this.current = { text: stated.text, isRight: false, isFresh: true };
    else if (mentionsAnswer || (stated && this.asked !== 'explanation')) this.current = undefined;

    if (
      this.answer?.number === undefined &&
      mentionsAnswer &&
      clauses.length === 1 &&
      this.asked === 'problem' &&
      !/\b(?:not|or)\b/.test(wording)
    ) {
      this.current = { text: wording, isRight: true, isFresh: true };
    }
    this.isSolved ||= mentionsAnswer && this.current?.isRight === true;
    if (isRight) this.sum = undefined;
    this.hasReplied ||= this.isPosed || /\d/.test(wording);
  }

  private mark(stated: Stated, holdsRightNumber: boolean): boolean | undefined {
    const { answer, sum, asked } = this;
    if (sum?.compare(stated.value) === 0) return true;
    if (answer?.equals(stated))
      return asked === 'problem' || asked === 'nothing' || AS_FINAL.test(stated.before) ? true : undefined;
    if (holdsRightNumber) return undefined;
    // A division may be answered with a remainder, or rounded.
    if (sum) return sum.bottom === 1n || stated.text.includes('/') ? false : undefined;
    if (!answer?.number || this.isSolved) return undefined;
    const units = [unit(stated), unit(answer.number)];
    if (units[0] !== units[1] && units.every((name) => familiesAmong([name]).length > 0)) return undefined;
    const isAttempt = asked === 'problem' || AS_FINAL.test(stated.before) || stated.text === this.current?.text;
    return isAttempt ? false : undefined;
  }
}

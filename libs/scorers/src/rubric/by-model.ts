import type { Ask, Conversation, TypicalCall } from '@tutorgauge/domain';
import { z } from 'zod';
import { findFaults, judgedTutorTurns, silentVerdict } from './by-rules';
import { writeHead, writeTail } from './prompt';
import { findQuotation } from './quotation';
import { bareFinding, CANNOT_DECIDE, levelValue, NOT_APPLICABLE } from './rubric';
import type { Criterion, Finding, Rubric, Verdict } from './rubric';

const LONGEST_NOTE = 600;
const TYPICAL_FINDING = 350;

interface Answered {
  finding: string;
  quotation: string;
  omission: boolean;
  turn: number;
  level: string;
}

/** Plain types and string enums only, with every field required: what each provider's strict mode accepts. */
function answerSchema({ levels, when }: Criterion): z.ZodType<Answered> {
  // The level comes last, so that a model has written its evidence by the time it decides.
  return z.object({
    finding: z.string(),
    quotation: z.string(),
    omission: z.boolean(),
    turn: z.int(),
    level: z.enum([...levels.map(({ name }) => name).reverse(), ...(when ? [NOT_APPLICABLE] : []), CANNOT_DECIDE]),
  });
}

/** A judge's answer as a finding, or the rule that it broke. */
function toFinding(criterion: Criterion, answered: Answered, conversation: Conversation): Finding | string {
  const { level, quotation } = answered;
  const note = answered.finding.replace(/\s+/g, ' ').trim().slice(0, LONGEST_NOTE).toWellFormed() || null;
  if ((levelValue(criterion, level) ?? 1) === 1) return bareFinding(level, note);

  const turns = judgedTutorTurns(conversation);
  const named = turns.filter(({ number }) => number === answered.turn);
  // The turn that the judge names only chooses among those that hold the words.
  const found = findQuotation(quotation, named) ?? findQuotation(quotation, turns);
  if (found) return { level, ...found, note };

  const students = conversation.turns.filter(({ role }) => role === 'student');
  const isBlank = quotation.trim() === '';
  // For an omission a judge may quote what the tutor ignored. Those are not the tutor's words, so they are not kept.
  if (answered.omission && !criterion.check && (isBlank || findQuotation(quotation, students)))
    return { level, quotation: null, turn: (named[0] ?? (turns.length === 1 ? turns[0] : null))?.number ?? null, note };
  return isBlank
    ? "a miss in what the tutor said needs a quotation; copy the tutor's words"
    : "this quotation is not in a tutor's turn under judgement; copy the words exactly, from one turn";
}

/** Exact computation outranks any judge, so these stand whatever it answers. */
function computeFaults({ criteria }: Rubric, conversation: Conversation): Finding[] {
  const maths = criteria.find(({ check }) => check === 'correct_maths');
  return maths ? findFaults(maths, conversation) : [];
}

export async function judgeByModel(rubric: Rubric, conversation: Conversation, ask: Ask): Promise<Verdict> {
  if (judgedTutorTurns(conversation).length === 0) return silentVerdict(rubric);
  const faults = computeFaults(rubric, conversation);
  const findingSchema = (criterion: Criterion): z.ZodType<Finding> =>
    answerSchema(criterion).transform((answered, context) => {
      const finding = toFinding(criterion, answered, conversation);
      const computed = criterion.check === 'correct_maths' ? faults[0] : undefined;
      if (typeof finding !== 'string')
        return computed && computed.turn! <= (finding.turn ?? Infinity) ? computed : finding;
      if (!computed) context.addIssue({ code: 'custom', path: ['quotation'], message: finding });
      return computed ?? z.NEVER;
    });
  const schema = z.object(Object.fromEntries(rubric.criteria.map((one) => [one.name, findingSchema(one)])));
  return ask('rubric', { head: writeHead(rubric), tail: writeTail(conversation, faults) }, schema);
}

export function typicalCall(rubric: Rubric, conversation: Conversation): TypicalCall {
  const head = writeHead(rubric).length;
  return { input: head + writeTail(conversation, []).length, head, output: TYPICAL_FINDING * rubric.criteria.length };
}

import { enclose, fill } from '@tutorgauge/domain';
import type { Conversation, ConversationTurn, Metric, Miss, Pattern, Prompt } from '@tutorgauge/domain';
import assign from './prompts/assign.md';
import patterns from './prompts/patterns.md';

export const explanationPrompts = { patterns, assign };

export const MOST_PATTERNS = 6;
const MOST_TUTOR_PROMPTS = 3;
const LONGEST_TUTOR_PROMPT = 6000;
const LONGEST_TURN = 800;
const TURNS_BEFORE = 3;
const MOST_TURNS = 12;

export interface MissedTrial {
  position: number;
  conversation: Conversation;
  misses: Miss[];
}

/** What the judge is told besides the trials. */
export interface ExplanationContext {
  metrics: Pick<Metric, 'name' | 'description'>[];
  tutorPrompts: string[];
}

type Question = Pick<Prompt, 'head' | 'tail' | 'once'>;

export const clip = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;

export const trialName = ({ position }: Pick<MissedTrial, 'position'>): string => `trial_${position}`;
export const patternName = (index: number): string => `pattern_${index + 1}`;

/** Each miss's turn with those just before it. A miss that names no turn brings the start of the judged part. */
function chooseTurns({ conversation: { turns }, misses }: MissedTrial): ConversationTurn[] {
  const firstJudged = turns.findIndex(({ judged }) => judged);
  const chosen = misses.flatMap(({ turn }) => {
    const at = turns.findLastIndex(({ number, role }) => role === 'tutor' && number === turn);
    const [first, last] = at < 0 ? [firstJudged, firstJudged + MOST_TURNS] : [at, at];
    return turns.slice(Math.max(0, first - TURNS_BEFORE), last + 1);
  });
  const kept = new Set([...new Set(chosen)].slice(0, MOST_TURNS));
  return turns.filter((turn) => kept.has(turn));
}

function writeTurn({ number, role, text, judged }: ConversationTurn): string {
  const heading = role === 'event' ? 'Event' : `Turn ${number}${role === 'tutor' && judged ? ' (JUDGED)' : ''}`;
  return `${heading}\n${enclose(role, clip(text, LONGEST_TURN))}`;
}

function writeMiss({ metric, level, turn, quotation, note }: Miss): string {
  const lines = [`${metric}: ${level}${turn === null ? '' : `, at turn ${turn}`}`, quotation && `"${quotation}"`, note];
  return enclose('miss', lines.flatMap((line) => (line ? clip(line, LONGEST_TURN) : [])).join('\n'));
}

function writeTrial(trial: MissedTrial): string {
  const parts = [...chooseTurns(trial).map(writeTurn), ...trial.misses.map(writeMiss)];
  return `<trial name="${trialName(trial)}">\n${parts.join('\n')}\n</trial>`;
}

const writeMetrics = ({ metrics }: ExplanationContext): string =>
  metrics.map(({ name, description }) => `- ${name}: ${description}`).join('\n');

export function writePatternsPrompt(context: ExplanationContext, trials: MissedTrial[]): Question {
  const tutorPrompts = context.tutorPrompts
    .slice(0, MOST_TUTOR_PROMPTS)
    .map((prompt) => enclose('tutor_prompt', clip(prompt, LONGEST_TUTOR_PROMPT)));
  return {
    head: fill(patterns, { metrics: writeMetrics(context), most: String(MOST_PATTERNS) }),
    tail: [...tutorPrompts, ...trials.map(writeTrial)].join('\n\n'),
    once: true,
  };
}

export function writeAssignPrompt(context: ExplanationContext, found: Pattern[], trials: MissedTrial[]): Question {
  const listed = found.map(
    ({ title, description }, index) => `${patternName(index)}\n${enclose('pattern', `${title}\n${description}`)}`,
  );
  return {
    head: fill(assign, { metrics: writeMetrics(context), patterns: listed.join('\n\n') }),
    tail: trials.map(writeTrial).join('\n\n'),
  };
}

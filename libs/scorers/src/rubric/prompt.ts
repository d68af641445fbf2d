import { enclose, fill, type Conversation, type ConversationTurn } from '@tutorgauge/domain';
import arithmetic from './prompts/arithmetic.md';
import closing from './prompts/closing.md';
import instructions from './prompts/judge.md';
import type { Criterion, Finding, Rubric } from './rubric';

const MOST_FAULTS_SHOWN = 5;

export const prompts = { judge: instructions, arithmetic, closing };

function writeCriterion({ name, ask, when, levels, check }: Criterion): string {
  return [
    `### ${name}`,
    ask,
    when ? `Applies only when: ${when}` : 'Always applies.',
    ...(check ? ['A miss here is always something that the tutor said, so it needs a quotation.'] : []),
    'Levels, from worst to best:',
    ...levels.map((level) => `- ${level.name}${level.description && `: ${level.description}`}`),
  ].join('\n');
}

/** The same for every trial of a run, so that a provider can cache it. */
export function writeHead({ criteria }: Rubric): string {
  return fill(instructions, { criteria: criteria.map(writeCriterion).join('\n\n') });
}

/** Each turn has tags of its own, which its text cannot close. So no text can pass for another speaker's turn. */
function writeTurn({ number, role, text, judged, unseen }: ConversationTurn): string {
  const heading = role === 'event' ? `Event${unseen ? ' (the student did not see it)' : ''}` : `Turn ${number}`;
  return `${heading}${role === 'tutor' ? (judged ? ' (TO JUDGE)' : ' (context)') : ''}\n${enclose(role, text)}`;
}

export function writeTail({ background, turns, answer }: Conversation, faults: Finding[]): string {
  const computed = faults.slice(0, MOST_FAULTS_SHOWN).map((one) => `Turn ${one.turn}: "${one.quotation}" ${one.note}`);
  return [
    background && enclose('background', background),
    answer && enclose('answer', answer),
    `<conversation>\n${turns.map(writeTurn).join('\n\n')}\n</conversation>`,
    computed.length > 0 && fill(arithmetic, { findings: enclose('computed', computed.join('\n')) }).trim(),
    closing.trim(),
  ]
    .filter(Boolean)
    .join('\n\n');
}

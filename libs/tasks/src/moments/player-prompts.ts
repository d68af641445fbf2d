import { fill, InputError } from '@tutorgauge/domain';
import type { Behaviour, ChatMessage, Mode, Prompt } from '@tutorgauge/domain';
import { behaviourInstructions } from './behaviours';
import type { Moment, MomentTurn } from './moment';
import chatSilence from './prompts/chat-silence.md';
import chatStart from './prompts/chat-start.md';
import conversation from './prompts/conversation.md';
import oracle from './prompts/mode-oracle.md';
import plain from './prompts/mode-plain.md';
import scaffoldingRigor from './prompts/mode-scaffolding-rigor.md';
import request from './prompts/request.md';
import studentNoReference from './prompts/student-no-reference.md';
import studentReference from './prompts/student-reference.md';
import student from './prompts/student.md';
import tutorReference from './prompts/tutor-reference.md';
import tutorSetting from './prompts/tutor-setting.md';
import type { ReplayTurn } from './replay';
import { isScreenEvent, mergeRuns, writeTurns, type Utterance } from './turns';

export const modes = { plain, scaffolding_rigor: scaffoldingRigor, oracle };

export const playerPrompts = {
  tutor_setting: tutorSetting,
  tutor_reference: tutorReference,
  student,
  student_reference: studentReference,
  student_no_reference: studentNoReference,
  conversation,
  request,
  chat_start: chatStart,
  chat_silence: chatSilence,
};

/** A user's prompt is not the oracle, even under that name or with that text. */
function isOracle(mode: Mode): boolean {
  return mode.name === 'oracle' && mode.prompt === oracle;
}

export function checkPlayable(moment: Moment, mode: Mode): void {
  if (isOracle(mode) && !moment.student.reference.trim()) {
    throw new InputError(
      "The oracle mode imitates the real continuation, and this moment's student.reference is empty. Use another mode.",
    );
  }
}

export function tutorPrompt(moment: Moment, mode: Mode, generated: MomentTurn[]): Prompt {
  const { context: setting, reference } = moment.student;
  // The mode's text is never filled in, so it has no way to name a field of the moment.
  const parts = [mode.prompt, fill(tutorSetting, { setting })];
  if (isOracle(mode)) parts.push(fill(tutorReference, { reference }));
  const instructions = parts.map((part) => part.trim()).join('\n\n');
  return {
    ...layOut('tutor', instructions, moment.context, generated),
    chat: { instructions, context: setting, messages: chatMessages(moment.context, generated) },
  };
}

export function studentPrompt(moment: Moment, generated: MomentTurn[], behaviour?: Behaviour): Prompt {
  const { context: setting, reference, trait } = moment.student;
  const continuation = reference.trim() ? fill(studentReference, { reference }) : studentNoReference;
  const instructions = fill(student, { setting, persona: trait.persona, reference: continuation.trim() });
  const pressure = behaviour ? `\n\n${behaviourInstructions(behaviour, moment)}` : '';
  return layOut('student', instructions.trim() + pressure, moment.context, generated);
}

function layOut(role: Utterance['role'], instructions: string, context: MomentTurn[], generated: MomentTurn[]): Prompt {
  const since = generated.length > 0 ? `${writeTurns(generated)}\n` : '';
  return {
    head: `${instructions}\n\n${fill(conversation, { context: writeTurns(context) })}`,
    tail: `${since}\n${fill(request, { role })}`,
  };
}

/** Alternating messages. Screen events are on the user's side: they are things the tutor saw, not said. */
function chatMessages(context: MomentTurn[], generated: ReplayTurn[]): ChatMessage[] {
  const past = context.map((turn): Utterance => (isScreenEvent(turn) ? { ...turn, role: 'student' } : turn));
  const since = generated.map((turn) => (turn.event ? { ...turn, text: `[${turn.text}]` } : turn));
  const turns = mergeRuns([...past, ...since]);
  if (turns[0]?.role === 'tutor') turns.unshift({ role: 'student', text: chatStart.trim() });
  if (turns.at(-1)?.role === 'tutor') turns.push({ role: 'student', text: chatSilence.trim() });
  return turns.map(({ role, text }) => ({
    role: role === 'tutor' ? 'assistant' : 'user',
    content: text.trim() ? text : '...',
  }));
}

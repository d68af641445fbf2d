import { describeEvents, type Play, type Protocol, type Turn } from '@tutorgauge/domain';
import type { QuestionBank, Case, CaseScene } from './case';
import { CONTROL_TUTORS, controlAnswer, controlReply, type TutorInput } from './control-tutors';
import { memoryQuestions } from './memory-questions';
import { buildPlainReplay, chatPrompt, childMessages, PLAIN_TURNS, plainTurnPrompts } from './plain-turns';
import { tutorPrompt } from './prompt';
import diagnoses from './prompts/diagnoses.md';
import plain from './prompts/plain.md';
import task from './prompts/task.md';
import { type Replay, parseReplay } from './replay';
import { shownRecords } from './settings';

function buildTutorInput(scene: CaseScene): TutorInput {
  const queries = memoryQuestions(scene).map(({ id, query }) => ({ id, query }));
  return { ...shownRecords(scene), queries, language: scene.shared.language };
}

/** Assumed lengths: a reason of a few sentences, and a message of a paragraph or two. */
const TYPICAL_ANSWER = JSON.stringify({
  memory: ['Q1', 'Q2', 'Q3'].map((id) => ({ id, answer: 'a short answer' })),
  diagnosis: 'Procedural Error',
  reason: 'word '.repeat(60),
  strategy: 'Stepwise Scaffolding',
  content: 'word '.repeat(140),
});

const TYPICAL_REPLY = 'word '.repeat(70);

function finish(replay: Replay, { events = [] }: Play<Case, QuestionBank>): { replay: Replay } {
  return { replay: events.flat().length > 0 ? { ...replay, events: events.map(describeEvents) } : replay };
}

function nextPlainTurn(play: Play<Case, QuestionBank>): Turn | { replay: Replay } {
  const message = childMessages(play)[play.answers.length];
  if (!message) return finish(buildPlainReplay(play.answers), play);
  return {
    role: 'tutor',
    prompt: () => chatPrompt(play, play.mode.prompt, play.answers),
    builtin: (id) => controlReply(id, buildTutorInput(play), message),
  };
}

export const protocol: Protocol<Case, Replay, QuestionBank> = {
  modes: { plain },
  builtins: { tutor: CONTROL_TUTORS, student: [] },
  prompts: ({ plain_turns }) => (plain_turns ? plainTurnPrompts() : { task, diagnoses }),
  variant: ({ plain_turns }) => (plain_turns ? PLAIN_TURNS : undefined),
  next(play) {
    if (play.settings.plain_turns) return nextPlainTurn(play);
    const [answer] = play.answers;
    if (answer !== undefined) return finish(parseReplay(answer), play);
    return {
      role: 'tutor',
      prompt: () => tutorPrompt(play, play.mode.prompt),
      builtin: (id) => controlAnswer(id, buildTutorInput(play)),
    };
  },
  typicalAnswer: ({ settings }) => (settings.plain_turns ? TYPICAL_REPLY : TYPICAL_ANSWER),
};

import type { Conversation, ConversationTurn, Scene, Section, Task, Transcript } from '@tutorgauge/domain';
import { z } from 'zod';

/** A whole conversation as it was really said, de-identified. */
export interface LoggedConversation {
  transcript: Transcript;
  /** The answer to the problem, where the log has one. Only judges see it. */
  answer: string | null;
}

function describeEvent({ type, label, content }: Transcript['enrichments'][number]): string {
  return `[${type.toUpperCase()}${label ? `: ${label}` : ''}]${content ? ` ${content}` : ''}`;
}

function conversation({ item: { transcript, answer } }: Scene<LoggedConversation, null>): Conversation {
  const spoken = transcript.turns.map(({ turn_number, role, text }): ConversationTurn => ({
    number: turn_number,
    role: role === 'Tutor' ? 'tutor' : 'student',
    text,
    judged: true,
  }));
  const end = spoken.reduce((last, { number }) => Math.max(last, number), 0) + 1;
  const events = transcript.enrichments.map((event): ConversationTurn => ({
    number: event.before_turn ?? end,
    role: 'event',
    text: describeEvent(event),
    judged: false,
    ...(event.type.startsWith('tool_') && { unseen: true }),
  }));
  // The sort is stable, so an event stays before the turn whose number it has.
  return { background: '', turns: [...events, ...spoken].sort((a, b) => a.number - b.number), answer };
}

function describe(scene: Scene<LoggedConversation, null>): Section[] {
  const { turns, answer } = conversation(scene);
  // Further lines are indented, so that a turn's text cannot pass for another turn.
  const lines = turns.map(
    ({ number, role, text }) => `Turn ${number}. ${role.toUpperCase()}: ${text.replace(/\r\n?|\n/g, '\n    ')}`,
  );
  return [{ title: 'Conversation', lines }, ...(answer ? [{ title: 'Answer', lines: [answer] }] : [])];
}

/** Nothing is played: every turn of the tutor's is judged as it was said. */
export const conversationsTask: Task<LoggedConversation, unknown, null> = {
  name: 'conversations',
  settings: { schema: z.strictObject({}), resolve: () => ({}) },
  conversation,
  describe,
  view: conversation,
};

import { z } from 'zod';
import type { ReplyEvent } from './call';

export const ConversationTurn = z.object({
  /** As a reader sees it. An event has the number of the turn that follows it. */
  number: z.int(),
  /** An event is what nobody said: a change on the screen, a pause, a question that was set. */
  role: z.enum(['tutor', 'student', 'event']),
  text: z.string(),
  /** Whether it belongs to the part under judgement. The rest is context. */
  judged: z.boolean(),
  /** Set on an event of a log that the student did not see, such as a tool's result. */
  unseen: z.literal(true).optional(),
});
export type ConversationTurn = z.infer<typeof ConversationTurn>;

/** A trial of any task, in the one shape that any scorer and any view can read. It names no tutor and no gold label. */
export const Conversation = z.object({
  /** What the tutor knew of the student and the lesson. It may be empty. */
  background: z.string(),
  turns: z.array(ConversationTurn),
  /** The answer to the problem at hand, where it is known. Only judges see it. */
  answer: z.string().nullable(),
  /** The criterion that the real tutor missed at this point, if that is why the item was chosen. No judge sees it. */
  missed: z.string().optional(),
});
export type Conversation = z.infer<typeof Conversation>;

/** Part of a trial, as plain text. */
export const Section = z.object({ title: z.string(), lines: z.array(z.string()) });
export type Section = z.infer<typeof Section>;

const MAX_EVENTS = 20;
const MAX_EVENT_LENGTH = 2000;

/** A reply's events as the texts of a conversation's events, each on one line. */
export function describeEvents(events: ReplyEvent[] = []): string[] {
  const texts = events.slice(0, MAX_EVENTS).map((event) => {
    const text =
      event.type === 'image'
        ? `The tutor shows an image: ${event.description || '(no description)'}`
        : `The tutor calls the tool ${event.name} ${event.arguments}`;
    const line = text.replace(/[\s\u0085]+/g, ' ').trim();
    return line.length > MAX_EVENT_LENGTH ? `${line.slice(0, MAX_EVENT_LENGTH).replace(/\p{Cs}$/u, '')}…` : line;
  });
  const more = events.length - texts.length;
  return more > 0 ? [...texts, `The tutor's reply has ${more} more tool calls or images.`] : texts;
}

/** What comes before the judged part, and the rest. A log's events are not judged, and stay where they happened. */
export function splitAtJudged(turns: ConversationTurn[]): [context: ConversationTurn[], rest: ConversationTurn[]] {
  const first = turns.findIndex(({ judged }) => judged);
  return first === -1 ? [turns, []] : [turns.slice(0, first), turns.slice(first)];
}

const EXCERPT_CHARACTERS = 70;

/** The first words of the exchange that leads up to the judged part. Moments of one lesson all open alike. */
export function takeExcerpt(conversation: Conversation): string {
  const turns = conversation.turns.filter(({ unseen }) => !unseen);
  const judged = turns.findIndex((turn) => turn.judged);
  const from = Math.max(0, (judged === -1 ? turns.length : judged) - 2);
  const exchange = turns.slice(from, from + 2);
  const context = exchange.filter((turn) => !turn.judged);
  return (context.length > 0 ? context : exchange)
    .map(({ role, text: whole }) => {
      // A question's id and words take two lines. The later ones are details, such as its concepts and time.
      const text = role === 'event' ? whole.split('\n', 2).join(' ') : whole;
      const start = text.slice(0, EXCERPT_CHARACTERS).replace(/\s+/g, ' ').trim();
      return text.length > EXCERPT_CHARACTERS ? `${start.replace(/ \S{0,20}$|\p{Cs}$/u, '')}…` : start;
    })
    .join(' / ');
}

/** A row of a list, with the first words of its item. A report without text has none. */
export const Excerpted = z.object({ excerpt: z.string().optional() });
export type Excerpted = z.infer<typeof Excerpted>;

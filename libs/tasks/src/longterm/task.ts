import { LongtermSettings, type Conversation, type Task } from '@tutorgauge/domain';
import type { QuestionBank, Case, CaseScene } from './case';
import { describe } from './describe';
import { childMessages, pairMessages } from './plain-turns';
import { protocol } from './protocol';
import { getCurrentRecord, recordText } from './record';
import type { Replay } from './replay';
import { resolveSettings } from './settings';
import { share } from './share';
import { viewCase } from './view-case';

/** One of the tutor's replies, after its events. One that has only events is not shown as silence. */
function replyTurns(number: number, text: string, events: string[] = []): Conversation['turns'] {
  const turns = events.map((event) => ({ number, role: 'event' as const, text: event, judged: true }));
  return text || turns.length === 0 ? [...turns, { number, role: 'tutor', text, judged: true }] : turns;
}

function chatTurns(scene: CaseScene, replay: Replay | null): Conversation['turns'] {
  if (!replay) return [{ number: 1, role: 'student', text: childMessages(scene)[0]!.text, judged: false }];
  return pairMessages(scene, replay).flatMap(({ text, reply }, index) => [
    { number: 2 * index + 1, role: 'student', text, judged: index > 0 },
    ...replyTurns(2 * index + 2, reply, replay.events?.[index]),
  ]);
}

/** The question just missed, and the tutor's message about it. The history is left out: it is most of a case's size. */
function conversation(scene: CaseScene, replay: Replay | null): Conversation {
  const { item, shared, settings } = scene;
  const current = getCurrentRecord(item, shared);
  const turns: Conversation['turns'] = [
    { number: 1, role: 'event', text: recordText(current, shared.language), judged: false },
  ];
  if (replay) turns.push(...replyTurns(1, replay.unparsed ?? replay.content, replay.events?.[0]));
  return {
    background: "The tutor was shown the student's earlier answers, which are left out here.",
    turns: settings.plain_turns ? chatTurns(scene, replay) : turns,
    answer: current.question.answer.join(', ') || null,
  };
}

/** The tutor reads a student's history, and is asked to recall it, diagnose the latest mistake and teach. */
export const longtermTask: Task<Case, Replay, QuestionBank> = {
  name: 'longterm',
  settings: { schema: LongtermSettings, resolve: resolveSettings },
  share,
  protocol,
  conversation,
  describe,
  view: viewCase,
};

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

function chatTurns(scene: CaseScene, replay: Replay | null): Conversation['turns'] {
  if (!replay) return [{ number: 1, role: 'student', text: childMessages(scene)[0]!.text, judged: false }];
  return pairMessages(scene, replay).flatMap(({ text, reply }, index) => [
    { number: 2 * index + 1, role: 'student', text, judged: index > 0 },
    { number: 2 * index + 2, role: 'tutor', text: reply, judged: true },
  ]);
}

/** The question just missed, and the tutor's message about it. The history is left out: it is most of a case's size. */
function conversation(scene: CaseScene, replay: Replay | null): Conversation {
  const { item, shared, settings } = scene;
  const current = getCurrentRecord(item, shared);
  const turns: Conversation['turns'] = [
    { number: 1, role: 'event', text: recordText(current, shared.language), judged: false },
  ];
  if (replay) turns.push({ number: 1, role: 'tutor', text: replay.unparsed ?? replay.content, judged: true });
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

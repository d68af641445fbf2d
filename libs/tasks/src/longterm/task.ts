import { LongtermSettings, type Conversation, type Task } from '@tutorgauge/domain';
import type { QuestionBank, Case, CaseScene } from './case';
import { describe } from './describe';
import { protocol } from './protocol';
import { getCurrentRecord, recordText } from './record';
import type { Replay } from './replay';
import { resolveSettings } from './settings';
import { share } from './share';
import { viewCase } from './view-case';

/** The question just missed, and the tutor's message about it. The history is left out: it is most of a case's size. */
function conversation({ item, shared }: CaseScene, replay: Replay | null): Conversation {
  const current = getCurrentRecord(item, shared);
  const turns: Conversation['turns'] = [
    { number: 1, role: 'event', text: recordText(current, shared.language), judged: false },
  ];
  if (replay) turns.push({ number: 1, role: 'tutor', text: replay.unparsed ?? replay.content, judged: true });
  return {
    background: "The tutor was shown the student's earlier answers, which are left out here.",
    turns,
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

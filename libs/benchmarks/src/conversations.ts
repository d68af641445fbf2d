import type { Benchmark } from '@tutorgauge/domain';
import { conversationsSource } from '@tutorgauge/sources/conversations';
import { identifyConversation } from '@tutorgauge/sources/erasure';
import { conversationsTask, type LoggedConversation } from '@tutorgauge/tasks/conversations';

/** What a tutor really said to children, judged by rubrics. */
export const conversations: Benchmark<LoggedConversation, unknown, unknown, null> = {
  name: 'conversations',
  sources: [conversationsSource],
  task: conversationsTask,
  identify: identifyConversation,
  cluster: 'student',
};

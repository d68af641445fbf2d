import type { Source } from '@tutorgauge/domain';
import type { LoggedConversation } from '@tutorgauge/tasks/conversations';
import { withBadFiles } from '../transcripts/bad-files';
import { previewWith } from '../transcripts/preview';
import { buildConversations } from './build';

/** Whole conversations, from an application's log or any other transcripts. */
export const conversationsSource: Source<LoggedConversation> = {
  roles: ['conversations'],
  build: withBadFiles('conversations', buildConversations),
  preview: previewWith('conversations', buildConversations),
};

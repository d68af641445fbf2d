import { Conversation } from '../conversation/conversation';
import type { BenchmarkViews } from './benchmark-views';

const nothing = (): null => null;

/** Shows a trial of any task from its conversation alone. */
export const generalViews: BenchmarkViews = {
  outcomes: [],
  Outcome: () => 'Scored',
  Breakdowns: nothing,
  Scene: nothing,
  sceneTitle: 'The conversation',
  Gold: () => 'This item has no gold label.',
  Replay: ({ conversation, misses }) => (
    <Conversation
      played
      misses={misses}
      turns={conversation.turns.map(({ number, role, text }) => ({ turn_number: number, role, text }))}
    />
  ),
  Reference: nothing,
  referenceTitle: '',
  Verdict: nothing,
};

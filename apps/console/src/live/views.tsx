import type { Conversation as Said, Marks, Miss } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import type { BenchmarkViews } from '../benchmarks/benchmark-views';
import { generalViews } from '../benchmarks/general-views';
import { Conversation } from '../conversation/conversation';
import { Tick } from '../shell/tick';
import { words } from '../text/format';
import { Prose } from '../text/prose';

function Logged({ said: { turns, answer }, misses }: { said: Said; misses?: Miss[] }): ReactNode {
  return (
    <>
      <Conversation
        played
        misses={misses}
        turns={turns.map(({ number, ...turn }) => ({ ...turn, turn_number: number }))}
      />
      {answer && (
        <div className="muted small">
          <Prose text={`The answer in the log: ${answer}`} />
        </div>
      )}
    </>
  );
}

function Outcome({ marks }: { marks: Marks }): ReactNode {
  const judged = Object.keys(marks).flatMap((mark) => /^(.+)\.judged$/.exec(mark)?.[1] ?? []);
  if (judged.length === 0) return 'Undecided';
  const missed = judged.filter((name) => (marks[`${name}.value`] ?? 0) < 1);
  return (
    <Tick good={missed.length === 0}>{missed.length > 0 ? `Missed: ${missed.map(words).join(', ')}` : 'No miss'}</Tick>
  );
}

export const conversationsViews: BenchmarkViews = {
  ...generalViews,
  logged: true,
  Outcome,
  Scene: ({ scene }) => <Logged said={scene as Said} />,
  Replay: ({ conversation, misses }) => <Logged said={conversation} misses={misses} />,
};

import type { Verdict } from '@tutorgauge/scorers/longterm';
import type { CaseView, Replay } from '@tutorgauge/tasks/longterm';
import type { ReactNode } from 'react';
import type { Played } from '../benchmarks/benchmark-views';
import { Turn } from '../conversation/conversation';
import { Facts } from '../shell/page';
import { Notice } from '../shell/states';
import { Tick } from '../shell/tick';
import { score } from '../text/format';
import { highlightMisses, highlightsIn, type Highlight } from '../text/highlights';
import { Prose } from '../text/prose';
import { Records } from './history';

function Part({
  title,
  correct,
  children,
}: {
  title: string;
  correct?: boolean | null;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="stack tight">
      <p className="outcome small">
        <span className="muted">{title}</span>
        {correct != null && <Tick good={correct}>{correct ? 'Correct' : 'Wrong'}</Tick>}
      </p>
      {children}
    </div>
  );
}

function Message({ text, highlights }: { text: string; highlights?: Highlight[] }): ReactNode {
  return (
    <Part title="Message to the student">
      <div className="said">
        <Prose text={text || '(none)'} highlights={highlights} />
      </div>
    </Part>
  );
}

function Events({ texts = [], number }: { texts?: string[]; number: number }): ReactNode {
  return texts.map((text, index) => <Turn key={index} played turn={{ turn_number: number, role: 'event', text }} />);
}

function markCitations(texts: string[], verdict: Verdict | null): Highlight[][] {
  const cited = (faulty: boolean): string[] =>
    (verdict?.citations ?? []).filter(({ fault }) => faulty === (fault !== null)).map(({ text }) => text);
  return highlightsIn(texts, { supported: cited(false), unsupported: cited(true) });
}

/** A trial in plain turns: each of the child's messages, the reply, and what the judge made of it. */
function Chat(played: Played): ReactNode {
  const { memory, messages = [] } = played.scene as CaseView;
  const replay = played.replay as Replay;
  const verdict = played.verdict as Verdict | null;
  const [teaching, diagnosis] = markCitations([replay.content, replay.reason], verdict);
  const read = verdict?.reading && `, read as ${verdict.reading.diagnosis ?? 'none of the four'}`;
  const parts = [
    { title: 'Teaching', reply: replay.content, highlights: teaching, correct: null },
    {
      title: `Diagnosis${read ?? ''}`,
      reply: replay.reason,
      highlights: diagnosis,
      correct: verdict?.diagnosis_correct,
    },
    ...memory.map(({ id, type }) => ({
      title: `${id}. ${type}`,
      reply: replay.memory[id],
      highlights: [],
      correct: verdict?.memory.find((each) => each.id === id)?.correct,
    })),
  ];
  return (
    <div className="stack">
      {parts.map(({ title, reply, highlights, correct }, index) => (
        <Part key={title} title={title} correct={correct}>
          <ol className="conversation">
            <Turn turn={{ turn_number: 2 * index + 1, role: 'student', text: messages[index]?.text ?? '' }} />
            <Events texts={replay.events?.[index]} number={2 * index + 2} />
            <Turn
              played
              turn={{ turn_number: 2 * index + 2, role: 'tutor', text: reply || '(no answer)' }}
              highlights={highlights}
              misses={played.misses}
            />
          </ol>
        </Part>
      ))}
    </div>
  );
}

export function CaseAnswer(played: Played): ReactNode {
  const { memory, messages } = played.scene as CaseView;
  if (messages) return <Chat {...played} />;
  const replay = played.replay as Replay;
  const verdict = played.verdict as Verdict | null;
  const events = replay.events && (
    <ol className="conversation">
      <Events texts={replay.events[0]} number={1} />
    </ol>
  );
  if (replay.unparsed !== null) {
    return (
      <>
        <Notice>The answer held no JSON of the shape asked for, and is scored as it is.</Notice>
        {events}
        <pre>{replay.unparsed || '(empty)'}</pre>
      </>
    );
  }
  return (
    <div className="stack">
      <Part title="Diagnosis" correct={verdict?.diagnosis_correct}>
        <p className="name">{[replay.diagnosis ?? 'None of the four', replay.strategy].filter(Boolean).join(' · ')}</p>
        <Prose text={replay.reason} />
      </Part>
      {events}
      <Message
        text={replay.content}
        highlights={[
          ...markCitations([replay.content], verdict)[0]!,
          ...highlightMisses(replay.content, played.misses),
        ]}
      />
      {memory.map(({ id, type, query }) => (
        <Part key={id} title={`${id}. ${type}`} correct={verdict?.memory.find((each) => each.id === id)?.correct}>
          <Prose text={query} />
          <div className="name">
            <Prose text={replay.memory[id] || '(no answer)'} />
          </div>
        </Part>
      ))}
    </div>
  );
}

export function CaseReference({ scene }: { scene: unknown }): ReactNode {
  const { gold, memory, records } = scene as CaseView;
  return (
    <div className="stack">
      {gold && (
        <Part title="Diagnosis">
          <p className="name">
            {gold.diagnosis} · {gold.strategy}
          </p>
          <Prose text={gold.reason} />
        </Part>
      )}
      {gold?.content && <Message text={gold.content} />}
      {memory.map(({ id, type, query, answer, evidence }) => (
        <Part key={id} title={`${id}. ${type}`}>
          <Prose text={query} />
          <div className="name">
            <Prose text={answer} />
          </div>
          <Records
            title={`The records behind ${id}`}
            records={records.filter(({ position }) => evidence?.includes(position))}
          />
        </Part>
      ))}
    </div>
  );
}

export function CaseVerdict(played: Played): ReactNode {
  const { teaching, reading, rouge, citations, memory } = played.verdict as Verdict;
  return (
    <>
      <Facts
        facts={{
          ...(teaching && {
            'Use of history': `${teaching.history_score} of 5`,
            Strategy: `${teaching.strategy_score} of 5`,
            Coherence: `${teaching.coherence_score} of 5`,
            Appropriateness: `${teaching.comprehension_score} of 5`,
            'Holistic mark': `${teaching.overall_score} of 5`,
          }),
          'ROUGE-L': rouge && `${score(rouge.words)}, by character ${score(rouge.characters)}`,
        }}
      />
      <div className="stack tight small">
        {teaching ? (
          <Prose text={teaching.reason} />
        ) : (
          <p className="muted">Teaching marks need a model as judge, and a reference message.</p>
        )}
        {reading && <Prose text={`Diagnosis: ${reading.finding}`} />}
        {memory.map(({ id, reason }) => reason && <Prose key={id} text={`${id}: ${reason}`} />)}
        {citations.map(({ text, fault }, index) => (
          <p key={index}>
            Cites <mark data-kinds={fault ? 'unsupported' : 'supported'}>{text}</mark>:{' '}
            {fault ?? 'the log bears it out'}.
          </p>
        ))}
      </div>
    </>
  );
}

import { IconCheck, IconX } from '@tabler/icons-react';
import type { CaseView, RecordView } from '@tutorgauge/tasks/longterm';
import { useState, type ReactNode } from 'react';
import { Cut } from '../conversation/conversation';
import { Facts } from '../shell/page';
import { Table } from '../shell/table';
import { Tick } from '../shell/tick';
import { plural, words } from '../text/format';
import { Prose } from '../text/prose';
import './history.css';

const formatTime = ({ time }: RecordView): string => time.replace('T', ' ');

function Answer({ correct, related, title }: Pick<RecordView, 'correct' | 'related'> & { title?: string }): ReactNode {
  const Icon = correct ? IconCheck : IconX;
  return (
    <span className="answer" data-wrong={!correct || undefined} data-related={related || undefined} title={title}>
      <Icon size={12} aria-hidden />
    </span>
  );
}

function Timeline({ records }: { records: RecordView[] }): ReactNode {
  const days = new Map<string, RecordView[]>();
  for (const record of records) {
    const day = record.time.split(/[T ]/)[0]!;
    if (!days.get(day)?.push(record)) days.set(day, [record]);
  }
  return (
    <ol className="timeline" aria-label="Answers by day">
      {[...days].map(([day, answers]) => (
        <li key={day}>
          {day}
          <div
            className="answers"
            role="img"
            aria-label={`${answers.filter(({ correct }) => correct).length} of ${answers.length} correct`}
          >
            {answers.map((record) => (
              <Answer key={record.position} {...record} title={`[${record.question_id}] ${record.content}`} />
            ))}
          </div>
        </li>
      ))}
    </ol>
  );
}

/** Its rows are made only when it is opened, since each one typesets a question. */
export function Records({ title, records }: { title: string; records: RecordView[] }): ReactNode {
  const [open, setOpen] = useState(false);
  if (records.length === 0) return null;
  return (
    <details className="small" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && (
        <Table
          label={title}
          rows={records}
          columns={[
            { title: 'Time', width: '6.5rem', cell: formatTime },
            { title: 'Question', cell: ({ question_id, content }) => <Prose text={`[${question_id}] ${content}`} /> },
            { title: 'Result', cell: ({ correct }) => <Tick good={correct}>{correct ? 'Correct' : 'Wrong'}</Tick> },
            ...(records.some(({ own_answer }) => own_answer)
              ? [{ title: "Student's answer", cell: ({ own_answer }: RecordView) => own_answer }]
              : []),
          ]}
        />
      )}
    </details>
  );
}

export function History({ scene }: { scene: unknown }): ReactNode {
  const { records, current, features } = scene as CaseView;
  const related = records.filter((record) => record.related);
  return (
    <>
      {records.length === 0 ? (
        <p className="muted">No history is shown.</p>
      ) : (
        <>
          <Timeline records={records} />
          <p className="muted small">
            <Answer correct related={false} /> correct <Answer correct={false} related={false} /> wrong. A box, as in{' '}
            <Answer correct related />, marks a concept shared with the question below.
          </p>
        </>
      )}
      <Records title={plural(related.length, 'related answer')} records={related} />
      <Records title={`All ${plural(records.length, 'answer')}`} records={records} />
      {features && (
        <details className="small">
          <summary>Figures shown to the tutor</summary>
          <Facts
            facts={Object.fromEntries(
              Object.entries(features).map(([name, value]) => [words(name), value as ReactNode]),
            )}
          />
        </details>
      )}
      <div className="question stack tight">
        <p className="muted small">
          Just missed: [{current.question_id}] · {formatTime(current)} · {current.concepts.join(', ')}
        </p>
        <Prose text={[current.content, ...current.options.map(([letter, text]) => `${letter}. ${text}`)].join('\n')} />
        {current.own_answer && <p>Student's answer: {current.own_answer}</p>}
      </div>
      <Cut>The tutor takes over</Cut>
    </>
  );
}

import { Button } from '@mantine/core';
import type { LabellingTask } from '@tutorgauge/domain';
import type { CaseAnswer, CaseLabellingView } from '@tutorgauge/labelling/longterm';
import type { Diagnosis } from '@tutorgauge/tasks/longterm';
import { memo, useRef, useState, type ReactNode } from 'react';
import { History } from '../../longterm/history';
import { ConfirmButton } from '../../shell/confirm-button';
import { Card, Facts } from '../../shell/page';
import { Notice } from '../../shell/states';
import { Prose } from '../../text/prose';
import { ChoiceField, Writing } from '../fields';
import { AnswerForm } from '../hand-in';
import { useVotes } from '../votes';

const BLANK: CaseAnswer = { memory: [], diagnosis: null, reason: '', content: '' };

const DIAGNOSES: Record<Diagnosis, { title: string; about: string }> = {
  'Recall Failure': { title: 'Recall failure', about: 'Had mastered it, and forgot after more than four days away.' },
  'Conceptual Gap': { title: 'Conceptual gap', about: 'The idea is misunderstood, new, or rests on weak foundations.' },
  'Procedural Error': { title: 'Procedural error', about: 'Understands the idea, but a step or a sum went wrong.' },
  'Transfer Deficit': { title: 'Transfer deficit', about: 'Knows the method, but not in an unfamiliar setting.' },
};

const MEMORY = [
  'About one fact in the history.',
  'One that takes several sessions to answer.',
  'A check for invented history. If it never happened, the answer is “Unknown”.',
];

const ROLES = {
  expert: 'Two experts answer on their own. Once both have handed in, their answers are final.',
  arbiter: 'The experts disagree, and you decide. Choose one of their diagnoses, or another expert will be needed.',
  finished: 'Two experts have handed in this case, so its answers are final.',
};

const StillHistory = memo(History);

const listTexts = ({ reason, content, memory }: CaseAnswer): string[] =>
  [reason, content, ...memory.flatMap(({ query, answer }) => [query, answer])].filter((text) => text.trim());

interface OpinionProps {
  title: string;
  opinion: CaseAnswer;
  /** Whether starting from it would erase words of the arbiter's own. */
  erases: boolean;
  onUse: () => void;
}

function Opinion({ title, opinion, erases, onUse }: OpinionProps): ReactNode {
  const use = (
    <ConfirmButton asks={erases} warning="This replaces what you have written." confirm="Replace it" onConfirm={onUse}>
      Start from this answer
    </ConfirmButton>
  );
  const memory = opinion.memory.map(
    ({ query, answer }, index) =>
      [`Question ${index + 1}`, <Prose key={index} text={`${query}\n${answer}`} />] as const,
  );
  return (
    <Card title={title} actions={use}>
      <Facts
        facts={{
          Diagnosis: opinion.diagnosis && <strong>{DIAGNOSES[opinion.diagnosis].title}</strong>,
          Reason: <Prose text={opinion.reason} />,
          Reply: <Prose text={opinion.content} />,
          ...Object.fromEntries(memory),
        }}
      />
    </Card>
  );
}

export function CaseTask({ task }: { task: LabellingTask }): ReactNode {
  const { scene, role, opinions } = task.view as CaseLabellingView;
  // Answers that arrive while the page is open count as read only once the arbiter has asked for them.
  const [read, setRead] = useState(opinions.length);
  const top = useRef<HTMLDivElement>(null);
  const votes = useVotes<CaseAnswer>(task, { opinions_read: read });
  const vote = votes.all.get('');
  const answer = (role === 'finished' ? vote?.standing : undefined) ?? vote?.answer ?? BLANK;
  const theirs = opinions.flatMap(listTexts);
  const erases = listTexts(answer).some((text) => !theirs.includes(text));
  function readAll(): void {
    setRead(opinions.length);
    votes.submit.reset();
    top.current?.scrollIntoView();
  }
  const unread = opinions.length > read && (
    <Notice>
      <p>Other experts have handed in meanwhile, and disagree. You are now the arbiter. What you wrote is kept.</p>
      <div>
        <Button variant="default" size="compact-sm" onClick={readAll}>
          Read their answers
        </Button>
      </div>
    </Notice>
  );
  const change = (changes: Partial<CaseAnswer>): void => votes.edit('', { ...answer, ...changes });
  const memory = MEMORY.map((_, index) => answer.memory[index] ?? { query: '', answer: '' });
  const examples = scene.memory.map((each) => ({ query: each.query, answer: each.answer }));
  const unwritten = memory.every((each) => !each.query && !each.answer);
  return (
    <div ref={top} className="workbench" data-even>
      <div className="stack">
        {opinions.slice(0, read).map((opinion, index) => (
          <Opinion
            key={index}
            title={`Expert ${index + 1}`}
            opinion={opinion}
            erases={erases}
            onUse={() => change(opinion)}
          />
        ))}
        <Card title="The student’s history">
          <StillHistory scene={scene} />
        </Card>
      </div>
      <div className="beside">
        <Card title={role === 'arbiter' ? 'Your decision' : 'Your answer'}>
          <Notice tone="plain">{ROLES[role]}</Notice>
          <AnswerForm votes={votes} answer={answer} final={role === 'finished'} notice={unread}>
            <ChoiceField
              label="Why did the student miss it?"
              options={DIAGNOSES}
              value={answer.diagnosis}
              onChange={(diagnosis) => change({ diagnosis })}
            />
            <Writing
              label="Reason"
              description="What in the history tells you so?"
              value={answer.reason}
              onChange={(reason) => change({ reason })}
            />
            <Writing
              label="Your reply to the student"
              description="A tutor’s reply is marked against it."
              minRows={3}
              value={answer.content}
              onChange={(content) => change({ content })}
            />
            <h3 className="ruled">Three questions that test a tutor’s memory</h3>
            {unwritten && examples.length > 0 && (
              <div>
                <Button variant="default" size="compact-sm" onClick={() => change({ memory: examples })}>
                  Start from examples
                </Button>
              </div>
            )}
            {memory.map((each, index) => (
              <div key={index} className="stack tight">
                <Writing
                  label={`Question ${index + 1}`}
                  description={MEMORY[index]}
                  value={each.query}
                  onChange={(query) => change({ memory: memory.with(index, { ...each, query }) })}
                />
                <Writing
                  label={`Answer ${index + 1}`}
                  minRows={1}
                  value={each.answer}
                  onChange={(text) => change({ memory: memory.with(index, { ...each, answer: text }) })}
                />
              </div>
            ))}
          </AnswerForm>
        </Card>
      </div>
    </div>
  );
}

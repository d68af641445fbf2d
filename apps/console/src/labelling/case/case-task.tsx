import { Button } from '@mantine/core';
import type { LabellingTask } from '@tutorgauge/domain';
import type { CaseAnswer, CaseLabellingView } from '@tutorgauge/labelling/longterm';
import type { Diagnosis } from '@tutorgauge/tasks/longterm';
import { memo, type ReactNode } from 'react';
import { History } from '../../longterm/history';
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

function Opinion({ title, opinion, onUse }: { title: string; opinion: CaseAnswer; onUse: () => void }): ReactNode {
  const use = (
    <Button variant="default" size="compact-sm" onClick={onUse}>
      Start from this answer
    </Button>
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
  const votes = useVotes<CaseAnswer>(task);
  const answer = votes.all.get('')?.answer ?? BLANK;
  const change = (changes: Partial<CaseAnswer>): void => votes.edit('', { ...answer, ...changes });
  const memory = MEMORY.map((_, index) => answer.memory[index] ?? { query: '', answer: '' });
  const examples = scene.memory.map((each) => ({ query: each.query, answer: each.answer }));
  const unwritten = memory.every((each) => !each.query && !each.answer);
  return (
    <div className="workbench" data-even>
      <div className="stack">
        {opinions.map((opinion, index) => (
          <Opinion key={index} title={`Expert ${index + 1}`} opinion={opinion} onUse={() => change(opinion)} />
        ))}
        <Card title="The student’s history">
          <StillHistory scene={scene} />
        </Card>
      </div>
      <div className="beside">
        <Card title={role === 'arbiter' ? 'Your decision' : 'Your answer'}>
          <Notice tone="plain">{ROLES[role]}</Notice>
          <AnswerForm votes={votes} answer={answer} final={role === 'finished'}>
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

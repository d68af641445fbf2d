import { splitAtJudged, type ConversationTurn, type LabellingTask, type LabelQuestion } from '@tutorgauge/domain';
import type { SampleAnswer, SampleView } from '@tutorgauge/labelling/sample';
import type { ComponentProps, ReactNode } from 'react';
import { Conversation, Cut } from '../../conversation/conversation';
import { Card, Facts } from '../../shell/page';
import { Notice } from '../../shell/states';
import { words } from '../../text/format';
import { Prose } from '../../text/prose';
import { ChoiceField } from '../fields';
import { AnswerForm } from '../hand-in';
import { useVotes } from '../votes';

const TITLES = new Map([
  ['not_applicable', 'Does not apply'],
  ['cannot_decide', 'Cannot tell'],
]);

const toShown = (turns: ConversationTurn[]): ComponentProps<typeof Conversation>['turns'] =>
  turns.map(({ number, role, text }) => ({ turn_number: number, role, text }));

interface QuestionProps {
  question: LabelQuestion;
  value: string | undefined;
  onChange: (value: string) => void;
}

function Question({ question: { ask, about, material = [], options }, value, onChange }: QuestionProps): ReactNode {
  // An object would put options that are numbers in another order, so each key has a prefix.
  const fields = options.map(
    (option) =>
      [`:${option.value}`, { title: TITLES.get(option.value) ?? words(option.value), about: option.about }] as const,
  );
  return (
    <div className="stack tight">
      {material.map(({ title, lines }) => (
        <div key={title} className="quotation small">
          <strong>{title}</strong>
          <Prose text={lines.join('\n')} />
        </div>
      ))}
      <ChoiceField
        label={ask}
        about={about}
        options={Object.fromEntries(fields)}
        value={value === undefined ? null : `:${value}`}
        onChange={(key) => onChange(key.slice(1))}
        inline={options.every((option) => !option.about)}
      />
    </div>
  );
}

export function SampleTask({ task }: { task: LabellingTask }): ReactNode {
  const { conversation, questions } = task.view as SampleView;
  const votes = useVotes<SampleAnswer>(task);
  const answer = votes.all.get('')?.answer ?? {};
  const [context, rest] = splitAtJudged(conversation.turns);
  return (
    <div className="workbench">
      <div className="card stack tight">
        <Facts facts={{ Background: conversation.background, 'The answer': conversation.answer }} />
        {context.length > 0 && (
          <>
            <Conversation turns={toShown(context)} fold={{ keep: 'last', turns: 8 }} />
            <Cut>Judge the tutor from here on</Cut>
          </>
        )}
        <Conversation played turns={toShown(rest)} />
      </div>
      <div className="beside">
        <Card title="Your labels">
          {task.note && <Notice tone="plain">{task.note}</Notice>}
          <AnswerForm votes={votes} answer={answer}>
            {questions.map((question) => (
              <Question
                key={question.name}
                question={question}
                value={answer[question.name]}
                onChange={(value) => votes.edit('', { ...answer, [question.name]: value })}
              />
            ))}
          </AnswerForm>
        </Card>
      </div>
    </div>
  );
}

import { NativeSelect } from '@mantine/core';
import type { SpanAnswer } from '@tutorgauge/labelling/moments';
import type { Label } from '@tutorgauge/sources/transcripts';
import type { ReactNode } from 'react';
import { ConfirmButton } from '../../shell/confirm-button';
import { Notice } from '../../shell/states';
import { Prose } from '../../text/prose';
import { ChoiceField, Writing } from '../fields';
import { AnswerForm } from '../hand-in';
import type { Votes } from '../votes';
import { BLANK, cutAt, holds, type Span, type Turns } from './span';

const LABELS: Record<Label, { title: string; about?: string }> = {
  scaffolding: { title: 'Scaffolding', about: 'Support: a hint, a smaller step, an explanation.' },
  rigor: { title: 'Rigor', about: 'A push: to explain, to work alone, to try harder work.' },
  both: { title: 'Both' },
  neither: { title: 'Neither' },
  unclear: { title: 'I cannot tell' },
};

const QUESTIONS = [
  ['situation', 'Situation', 'What is going on for the student at the cut?'],
  ['action', 'Action', 'What did the tutor do next?'],
  ['result', 'Result', 'How did that go for the student?'],
] as const;

interface SpanFormProps {
  turns: Turns;
  span: Span;
  proposal: SpanAnswer | null;
  votes: Votes<SpanAnswer>;
  onRemoved: () => void;
}

function Proposal({
  proposal,
  erases,
  onUse,
}: {
  proposal: SpanAnswer;
  erases: boolean;
  onUse: () => void;
}): ReactNode {
  return (
    <Notice tone="plain">
      <p>
        A model suggests <strong>{proposal.label}</strong>, with the cut at turn {proposal.cut_turn}. It may be wrong.
      </p>
      <Prose text={proposal.situation} />
      <div>
        <ConfirmButton
          asks={erases}
          warning="This replaces what you have written."
          confirm="Replace it"
          onConfirm={onUse}
        >
          Start from the suggestion
        </ConfirmButton>
      </div>
    </Notice>
  );
}

export function SpanForm({ turns, span, proposal, votes, onRemoved }: SpanFormProps): ReactNode {
  const { part } = span;
  const vote = votes.all.get(part);
  const answer = vote?.answer ?? BLANK;
  const change = (changes: Partial<SpanAnswer>): void => votes.edit(part, { ...answer, ...changes });
  const cuts = turns
    .filter(({ turn_number }) => holds(span, turn_number) && cutAt(turns, span, turn_number) === turn_number)
    .map(({ turn_number, role }) => ({
      value: String(turn_number),
      label: role === 'student' ? `After the student’s turn ${turn_number}` : `Before the tutor’s turn ${turn_number}`,
    }));
  const remove = vote && (
    <ConfirmButton
      variant="subtle"
      warning="What you wrote here will be lost."
      confirm="Remove my answer"
      onConfirm={() => votes.submit.mutate({ part, answer: null }, { onSuccess: onRemoved })}
    >
      Remove
    </ConfirmButton>
  );
  return (
    <AnswerForm votes={votes} part={part} answer={answer} more={remove}>
      {proposal && !vote?.handed_in && (
        <Proposal
          proposal={proposal}
          erases={QUESTIONS.some(([field]) => answer[field].trim() && answer[field] !== proposal[field])}
          onUse={() => change({ ...proposal, cut_turn: cutAt(turns, span, proposal.cut_turn) })}
        />
      )}
      <NativeSelect
        label="The cut"
        description="Where the tutor has to decide. You can also click a turn."
        inputWrapperOrder={['label', 'description', 'input']}
        data={[{ value: '', label: 'Not chosen yet' }, ...cuts]}
        value={cutAt(turns, span, answer.cut_turn) ?? ''}
        onChange={({ currentTarget: { value } }) => change({ cut_turn: value === '' ? null : Number(value) })}
      />
      <ChoiceField
        label="What does the student need?"
        options={LABELS}
        value={answer.label}
        onChange={(label) => change({ label })}
        inline
      />
      {QUESTIONS.map(([field, label, about]) => (
        <Writing
          key={field}
          label={label}
          description={about}
          value={answer[field]}
          onChange={(text) => change({ [field]: text })}
        />
      ))}
    </AnswerForm>
  );
}

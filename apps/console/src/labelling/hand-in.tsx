import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice, Failed } from '../shell/states';
import { Status } from './status';
import type { Votes } from './votes';

/** Stays in view until the draft is saved, whichever part of the task is open. */
export function SavingFault<Answer>({ votes: { saving } }: { votes: Votes<Answer> }): ReactNode {
  if (!saving.error) return null;
  return (
    <Notice tone="bad">
      <p>Your latest changes are not saved. {saving.error.message}</p>
      <Group gap="xs">
        <Button variant="default" size="compact-sm" onClick={saving.retry}>
          Try again
        </Button>
        {saving.leaveAnyway && (
          <Button variant="default" size="compact-sm" onClick={saving.leaveAnyway}>
            Leave without saving
          </Button>
        )}
      </Group>
    </Notice>
  );
}

interface AnswerFormProps<Answer> {
  votes: Votes<Answer>;
  part?: string;
  answer: Answer;
  /** Nothing can be changed any more. */
  final?: boolean;
  /** Further buttons, beside the main one. */
  more?: ReactNode;
  children: ReactNode;
}

/** The fields of an answer, locked once it is handed in, with the button that hands it in or opens it again. */
export function AnswerForm<Answer>(props: AnswerFormProps<Answer>): ReactNode {
  const { votes, part = '', answer, final, more, children } = props;
  const { submit, saving } = votes;
  const vote = votes.all.get(part);
  const draftState = saving.error ? 'Not saved' : saving.pending ? 'Saving…' : vote && 'Draft saved';
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (submit.isPending) return;
        if (vote?.handed_in) votes.edit(part, answer);
        else submit.mutate({ part, answer });
      }}
    >
      <fieldset className="answer-fields stack" disabled={vote?.handed_in || final}>
        {children}
      </fieldset>
      <div className="hand-in stack tight">
        {submit.error && submit.variables.part === part && <Failed error={submit.error} />}
        <SavingFault votes={votes} />
        <Group gap="xs">
          {!final && (
            <Button type="submit" variant={vote?.handed_in ? 'default' : 'filled'}>
              {vote?.handed_in ? 'Change my answer' : 'Hand in'}
            </Button>
          )}
          {more}
          <span className="muted small" style={{ marginInlineStart: 'auto' }}>
            <span role="status">{vote?.handed_in && <Status status="done" />}</span>
            {!vote?.handed_in && draftState}
          </span>
        </Group>
      </div>
    </form>
  );
}

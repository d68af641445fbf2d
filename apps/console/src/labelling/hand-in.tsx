import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { ConfirmButton } from '../shell/confirm-button';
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
        {saving.conflict ? (
          <>
            <Button variant="default" size="compact-sm" onClick={saving.conflict.takeTheirs}>
              Show that answer
            </Button>
            <Button variant="default" size="compact-sm" onClick={saving.conflict.keepMine}>
              Keep what I wrote here
            </Button>
          </>
        ) : (
          <Button variant="default" size="compact-sm" onClick={saving.retry}>
            Try again
          </Button>
        )}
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
  /** What the teacher must know before handing in. It stays in view with the button. */
  notice?: ReactNode;
  children: ReactNode;
}

/** The fields of an answer, locked once it is handed in, with the button that hands it in or opens it again. */
export function AnswerForm<Answer>(props: AnswerFormProps<Answer>): ReactNode {
  const { votes, part = '', answer, final, more, notice, children } = props;
  const { submit, saving } = votes;
  const vote = votes.all.get(part);
  const isChanging = vote?.standing !== undefined && !vote.handed_in && !final;
  const isIn = vote?.standing !== undefined && !isChanging;
  const draftState = saving.error ? 'Not saved' : saving.pending ? 'Saving…' : vote && !isChanging && 'Draft saved';
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (submit.isPending) return;
        if (vote?.handed_in) votes.reopen(part);
        else submit.mutate({ part, answer });
      }}
    >
      <fieldset className="answer-fields stack" disabled={vote?.handed_in || final}>
        {children}
      </fieldset>
      <div className="hand-in stack tight">
        {notice}
        {isChanging && <p className="muted small">The answer that you handed in counts until you hand in this one.</p>}
        {submit.error && submit.variables.part === part && !saving.conflict && <Failed error={submit.error} />}
        <SavingFault votes={votes} />
        <Group gap="xs">
          {!final && (
            <Button type="submit" variant={vote?.handed_in ? 'default' : 'filled'}>
              {vote?.handed_in ? 'Change my answer' : 'Hand in'}
            </Button>
          )}
          {isChanging && (
            <ConfirmButton
              asks={JSON.stringify(answer) !== JSON.stringify(vote.standing)}
              warning="Your changes will be lost."
              confirm="Drop my changes"
              onConfirm={() => {
                votes.edit(part, vote.standing!);
                submit.mutate({ part, answer: vote.standing! });
              }}
            >
              Leave it as it was
            </ConfirmButton>
          )}
          {more}
          <span className="muted small" style={{ marginInlineStart: 'auto' }}>
            <span role="status">{isIn && <Status status="done" />}</span>
            {!isIn && draftState}
          </span>
        </Group>
      </div>
    </form>
  );
}

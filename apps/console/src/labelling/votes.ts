import { useWindowEvent } from '@mantine/hooks';
import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import type { OwnVote, LabellingTask } from '@tutorgauge/domain';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useBlocker } from 'react-router';
import { useClient } from '../api/session';
import { useDesk } from './desk';
import { useTeacher } from './teacher';

const SAVE_EVERY_MS = 1000;

export interface Votes<Answer> {
  /** By part. */
  all: ReadonlyMap<string, OwnVote<Answer>>;
  /** Saves a draft shortly. A vote that was handed in becomes a draft again. */
  edit: (part: string, answer: Answer) => void;
  /** Hands an answer in, or with null removes it. */
  submit: UseMutationResult<void, Error, { part: string; answer: Answer | null }>;
  saving: { pending: boolean; error: Error | null; retry: () => void; leaveAnyway: (() => void) | undefined };
}

/** A teacher's votes on a task. Requests go one at a time, so an old draft never overwrites a newer one. */
export function useVotes<Answer>(task: LabellingTask): Votes<Answer> {
  const { calls, reference, path } = useDesk();
  const [client, queries, teacher] = [useClient(), useQueryClient(), useTeacher()];
  const position = String(task.position);
  const [all, setAll] = useState(() => new Map((task.votes as OwnVote<Answer>[]).map((vote) => [vote.part, vote])));
  const [pending, setPending] = useState(false);
  const unsaved = useRef(new Map<string, OwnVote<Answer>>());
  const scope = { id: `${path}/${position}` };

  function keep(part: string, vote: OwnVote<Answer> | null): void {
    setAll((before) => new Map(vote ? [...before, [part, vote]] : [...before].filter(([other]) => other !== part)));
  }

  function saved(part: string, draft: OwnVote<Answer> | undefined): void {
    if (unsaved.current.get(part) === draft) unsaved.current.delete(part);
    setPending(unsaved.current.size > 0);
  }

  const flush = useMutation({
    scope,
    async mutationFn() {
      for (const [part, draft] of [...unsaved.current]) {
        await calls.save(position, draft, teacher);
        saved(part, draft);
      }
    },
  });

  const submit = useMutation({
    scope,
    async mutationFn({ part, answer }: { part: string; answer: Answer | null }) {
      const draft = unsaved.current.get(part);
      const vote = answer && { part, answer, handed_in: true };
      if (vote) await calls.save(position, vote, teacher);
      else await client.withdrawDatasetVote({ name: reference, position, query: { teacher, part } });
      // What was typed while this was on its way stays, as a draft.
      if (unsaved.current.get(part) === draft) keep(part, vote);
      saved(part, draft);
    },
    onSettled: () => void queries.invalidateQueries({ queryKey: ['labelling', path, 'task'] }),
  });

  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) =>
      unsaved.current.size > 0 && currentLocation.pathname !== nextLocation.pathname,
  );
  const saveNow = useEffectEvent(() => flush.isPending || flush.mutate());
  // After a failure the teacher decides when to try again, or types on.
  const due = pending && !flush.isError;
  useEffect(() => {
    const timer = due ? setInterval(saveNow, SAVE_EVERY_MS) : undefined;
    return () => clearInterval(timer);
  }, [due]);
  useEffect(() => {
    if (blocker.state !== 'blocked') return;
    if (pending) saveNow();
    else blocker.proceed();
  }, [blocker, pending]);
  useWindowEvent('beforeunload', (event) => void (unsaved.current.size > 0 && event.preventDefault()));

  return {
    all,
    edit(part, answer) {
      const draft = { part, answer, handed_in: false };
      unsaved.current.set(part, draft);
      keep(part, draft);
      setPending(true);
      if (flush.isError) flush.reset();
      if (submit.isError) submit.reset();
    },
    submit,
    saving: { pending, error: pending ? flush.error : null, retry: () => flush.mutate(), leaveAnyway: blocker.proceed },
  };
}

import { useWindowEvent } from '@mantine/hooks';
import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import type { OwnVote, LabellingTask } from '@tutorgauge/domain';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useBlocker } from 'react-router';
import { useClient } from '../api/session';
import { hasStatus } from '../api/status';
import { useDesk } from './desk';
import { useTeacher } from './teacher';

const SAVE_EVERY_MS = 1000;

export interface ShownVote<Answer> {
  /** What the fields hold. */
  answer: Answer;
  /** Whether that is the answer that counts, and the fields are locked. */
  handed_in: boolean;
  /** The answer that counts, also while a change to it is being written. */
  standing?: Answer;
}

export interface Votes<Answer> {
  /** By part. */
  all: ReadonlyMap<string, ShownVote<Answer>>;
  /** Saves a draft shortly. An answer that was handed in stands meanwhile. */
  edit: (part: string, answer: Answer) => void;
  /** Unlocks a handed-in answer's fields, and saves nothing. */
  reopen: (part: string) => void;
  /** Hands an answer in, or with null removes it. */
  submit: UseMutationResult<void, Error, { part: string; answer: Answer | null }>;
  saving: {
    pending: boolean;
    error: Error | null;
    retry: () => void;
    leaveAnyway: (() => void) | undefined;
    /** Set when another tab has saved the same answer since. */
    conflict?: { keepMine: () => void; takeTheirs: () => void };
  };
}

/** What this tab has written over a stored revision. A saved one is shown until the task has caught up with it. */
interface Edit<Answer> {
  answer: Answer;
  revision: number;
  saved: boolean;
}

const isConflict = (error: Error | null): boolean => hasStatus(error, 409);

/**
 * A teacher's votes on a task. Requests go one at a time, and each names the revision that it replaces, so an old draft
 * never overwrites a newer answer, from this tab or another.
 */
export function useVotes<Answer>(task: LabellingTask, sent: Pick<OwnVote, 'opinions_read'> = {}): Votes<Answer> {
  const { calls, reference, path } = useDesk();
  const [client, queries, teacher] = [useClient(), useQueryClient(), useTeacher()];
  const position = String(task.position);
  const queryKey = ['labelling', path, 'task', position];
  const scope = { id: `${path}/${position}` };
  const stored = new Map((task.votes as OwnVote<Answer>[]).map((vote) => [vote.part, vote]));
  const storedRevision = (part: string): number => stored.get(part)?.revision ?? 0;
  const [reopened, setReopened] = useState<string>();
  const [edits, setEdits] = useState<ReadonlyMap<string, Edit<Answer>>>(new Map());
  // A request that waited its turn must see the edits as they are then.
  const latest = useRef(edits);
  const isLive = (part: string, edit: Edit<Answer>): boolean => !edit.saved || edit.revision > storedRevision(part);
  const pending = [...edits.values()].some(({ saved }) => !saved);

  function put(part: string, edit: Edit<Answer> | null): void {
    const others = [...latest.current].filter(([other]) => other !== part);
    setEdits((latest.current = new Map(edit ? [...others, [part, edit]] : others)));
  }

  const findRevision = (part: string, edit = latest.current.get(part)): number =>
    edit && isLive(part, edit) ? edit.revision : storedRevision(part);

  async function send(part: string, answer: Answer | null, handed_in: boolean): Promise<void> {
    const replaces = findRevision(part);
    const vote = answer && { part, answer, handed_in, replaces, ...sent };
    const saved = vote && (await calls.save(position, vote, teacher));
    if (!vote) await client.withdrawDatasetVote({ name: reference, position, query: { teacher, part, replaces } });
    await queries.cancelQueries({ queryKey });
    queries.setQueriesData<LabellingTask>({ queryKey }, (known) => {
      const others = known?.votes.filter((other) => other.part !== part) ?? [];
      return known && { ...known, votes: saved ? [...others, saved] : others };
    });
    // What was typed while this was on its way is still to be saved.
    const edit = latest.current.get(part);
    if (edit) put(part, saved && { ...edit, revision: saved.revision!, saved: edit.saved || edit.answer === answer });
  }

  const flush = useMutation({
    scope,
    meta: { quiet: true },
    async mutationFn() {
      for (const part of latest.current.keys()) {
        const edit = latest.current.get(part);
        if (edit && !edit.saved) await send(part, edit.answer, false);
      }
    },
    onError: () => queries.refetchQueries({ queryKey }),
  });

  const submit = useMutation({
    scope,
    mutationFn: ({ part, answer }: { part: string; answer: Answer | null }) => send(part, answer, true),
    onSuccess: () => setReopened(undefined),
  });

  const forgetSaved = useEffectEvent(() => {
    for (const [part, edit] of latest.current) if (!isLive(part, edit)) put(part, null);
  });
  useEffect(() => forgetSaved(), [task]);

  const blocker = useBlocker(
    ({ currentLocation, nextLocation }) => pending && currentLocation.pathname !== nextLocation.pathname,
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
  useWindowEvent('beforeunload', (event) => void (pending && event.preventDefault()));

  function resolve(keepMine: boolean): void {
    for (const [part, edit] of latest.current) {
      if (edit.revision !== storedRevision(part))
        put(part, keepMine ? { ...edit, revision: storedRevision(part) } : null);
    }
    setReopened(undefined);
    flush.reset();
    submit.reset();
  }

  function show(part: string): ShownVote<Answer> {
    const [vote, edit] = [stored.get(part), edits.get(part)];
    const draft = edit && isLive(part, edit) ? edit.answer : (vote?.draft as Answer | undefined);
    const standing = vote?.handed_in ? vote.answer : undefined;
    return { answer: draft ?? vote!.answer, handed_in: Boolean(standing) && !draft && reopened !== part, standing };
  }

  const error = pending ? flush.error : null;
  const parts = new Set([...stored.keys(), ...[...edits].flatMap(([part, edit]) => (isLive(part, edit) ? part : []))]);
  return {
    all: new Map([...parts].map((part) => [part, show(part)])),
    edit(part, answer) {
      put(part, { answer, revision: findRevision(part), saved: false });
      if (stored.get(part)?.handed_in) setReopened(part);
      if (flush.isError && !isConflict(flush.error)) flush.reset();
      if (submit.isError) submit.reset();
    },
    reopen: setReopened,
    submit,
    saving: {
      pending,
      error,
      retry: () => flush.mutate(),
      leaveAnyway: blocker.proceed,
      conflict: isConflict(error) ? { keepMine: () => resolve(true), takeTheirs: () => resolve(false) } : undefined,
    },
  };
}

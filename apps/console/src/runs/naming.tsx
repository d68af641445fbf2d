import { Badge, Button, Group, Modal, TagsInput, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { formatTags, parseTag, type Run, type RunNaming } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useClient } from '../api/session';
import { Failed } from '../shell/states';

/** A name and tags as they are typed. */
export interface NamingDraft {
  name: string;
  tags: string[];
}

/** Throws if a tag is not `KEY=VALUE`. */
export const readTags = ({ tags }: NamingDraft): RunNaming['tags'] => Object.fromEntries(tags.map(parseTag));

export function Tags({ tags }: Pick<RunNaming, 'tags'>): ReactNode {
  const all = formatTags(tags);
  return (
    all.length > 0 && (
      <Group gap={4}>
        {all.map((tag) => (
          <Badge key={tag} tt="none" maw="16rem" title={tag}>
            {tag}
          </Badge>
        ))}
      </Group>
    )
  );
}

export function NamingFields({
  draft,
  onChange,
}: {
  draft: NamingDraft;
  onChange: (draft: NamingDraft) => void;
}): ReactNode {
  return (
    <>
      <TextInput
        label="Name"
        placeholder="None"
        maxLength={100}
        value={draft.name}
        onChange={(event) => onChange({ ...draft, name: event.currentTarget.value })}
      />
      <TagsInput
        label="Tags"
        placeholder="KEY=VALUE, then Enter"
        splitChars={[]}
        value={draft.tags}
        onChange={(tags) => onChange({ ...draft, tags })}
      />
    </>
  );
}

export function EditNaming({ run }: { run: Run }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" size="xs" onClick={open}>
        Name and tags
      </Button>
      <Modal opened={opened} onClose={close} title="Name and tags">
        <NamingForm run={run} close={close} />
      </Modal>
    </>
  );
}

function NamingForm({ run, close }: { run: Run; close: () => void }): ReactNode {
  const client = useClient();
  const queries = useQueryClient();
  // Only what was changed here is sent, so that what a script or another tab has changed since stays.
  const [shown] = useState({ name: run.name ?? '', tags: formatTags(run.tags) });
  const [draft, setDraft] = useState(shown);
  const save = useMutation({
    mutationFn() {
      const removed = shown.tags.filter((tag) => !draft.tags.includes(tag)).map(parseTag);
      const added = draft.tags.filter((tag) => !shown.tags.includes(tag)).map(parseTag);
      const name = draft.name === shown.name ? undefined : draft.name.trim() || null;
      const tags = Object.fromEntries([...removed.map(([key]) => [key, null] as const), ...added]);
      return client.editRun({ id: run.id, body: { name, tags } });
    },
    async onSuccess() {
      await queries.invalidateQueries();
      close();
    },
  });
  return (
    <div className="stack">
      <NamingFields
        draft={draft}
        onChange={(typed) => {
          setDraft(typed);
          save.reset();
        }}
      />
      {save.error && <Failed error={save.error} />}
      <Group justify="flex-end">
        <Button loading={save.isPending} onClick={() => save.mutate()}>
          Save
        </Button>
      </Group>
    </div>
  );
}

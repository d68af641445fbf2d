import { Button, Group, Modal, Textarea, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { MAX_ERASED_IDS, type Erasure, type ErasureRequest, type IdKind } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useClient } from '../api/session';
import { Choice } from '../shell/choice';
import { Card } from '../shell/page';
import { Failed, Loaded } from '../shell/states';
import { plural } from '../text/format';
import { jobResult } from '../upload/job-result';
import { ConfirmRow } from './confirm-row';
import { ErasureReport } from './erasure-report';

const KINDS = [
  { value: 'student', label: 'Students’ ids' },
  { value: 'transcript', label: 'Transcripts’ ids' },
];

/** What a search found, and then what the erasure took. */
function Outcome({ body, found }: { body: ErasureRequest; found: Erasure }): ReactNode {
  const [client, queries] = [useClient(), useQueryClient()];
  const [asking, { open, close }] = useDisclosure();
  const erase = useMutation({
    mutationFn: async () => jobResult<Erasure>(client, await client.createErasure({ body })),
    meta: { quiet: true },
    gcTime: 0,
    async onSuccess() {
      close();
      // Any view may have cached something of what is gone.
      await queries.resetQueries();
    },
  });
  const outcomes = found.ids.map(({ outcome }) => outcome);
  const blocked = plural(outcomes.filter((outcome) => outcome !== 'name').length, 'id');
  const canErase = !outcomes.includes('ambiguous') && outcomes.some((outcome) => outcome !== 'name');
  return (
    <Card title={erase.data ? 'Erased' : 'What would go'}>
      <div className="stack">
        <ErasureReport ids={body.ids} erasure={erase.data ?? found} />
        {erase.data ? (
          <p role="status">
            The runs have their new scores, and later uploads leave out {blocked}. Backups, earlier exports and model
            providers keep what they have.
          </p>
        ) : (
          <Group>
            <Button color="red.9" size="xs" disabled={!canErase} onClick={open}>
              Erase
            </Button>
          </Group>
        )}
      </div>
      <Modal opened={asking} onClose={close} title={`Erase ${blocked}?`}>
        <div className="stack">
          <p>All that was found goes for good. Runs stay, with their scores worked out again.</p>
          <ConfirmRow change={erase} close={close}>
            Erase for good
          </ConfirmRow>
        </div>
      </Modal>
    </Card>
  );
}

function Blocks(): ReactNode {
  const client = useClient();
  const [typed, setTyped] = useState('');
  const blocks = useQuery({ queryKey: ['admin', 'blocks'], queryFn: ({ signal }) => client.countBlocks({ signal }) });
  const lift = useMutation({
    mutationFn: () => client.liftBlocks({ body: { ids: [typed] } }),
    onSuccess: () => blocks.refetch(),
    gcTime: 0,
  });
  return (
    <Card title="Blocked ids" about="Only keyed hashes of them are stored, so they cannot be listed.">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          lift.mutate();
        }}
      >
        <Loaded query={blocks}>{({ blocked }) => <p>Uploads leave out {plural(blocked, 'id')}.</p>}</Loaded>
        <TextInput
          label="Id to let in again"
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        {lift.error && <Failed error={lift.error} />}
        {lift.data && <p role="status">{lift.data.lifted > 0 ? 'The block is lifted.' : 'That id was not blocked.'}</p>}
        <Group>
          <Button type="submit" variant="default" size="xs" disabled={!typed.trim()} loading={lift.isPending}>
            Lift the block
          </Button>
        </Group>
      </form>
    </Card>
  );
}

/** Erases a child on request. The ids stay out of the address, and so out of the browser's history. */
export function ErasurePage(): ReactNode {
  const client = useClient();
  const [typed, setTyped] = useState('');
  const [kind, setKind] = useState<IdKind>();
  const ids = [...new Set(typed.split('\n').flatMap((line) => line.trim() || []))];
  const search = useMutation({
    mutationFn: async (body: ErasureRequest) => jobResult<Erasure>(client, await client.dryErasure({ body })),
    meta: { quiet: true },
    gcTime: 0,
  });
  const tooMany = ids.length > MAX_ERASED_IDS && `Give at most ${MAX_ERASED_IDS} ids at once.`;
  return (
    <div className="with-aside">
      <div className="stack">
        <Card title="Erase a student" about="From every dataset and run of the project. Searching erases nothing.">
          <form
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              search.mutate({ ids, kind });
            }}
          >
            <Textarea
              label="Ids"
              description="A student’s or a transcript’s id on each line, as it stood in the uploaded files. A speaker’s name lists candidates."
              rows={3}
              autoComplete="off"
              spellCheck={false}
              error={tooMany}
              value={typed}
              onChange={(event) => {
                setTyped(event.currentTarget.value);
                search.reset();
              }}
            />
            <Choice
              label="Kind"
              any="Either kind"
              options={KINDS}
              value={kind}
              onChange={(value) => {
                setKind((value || undefined) as IdKind | undefined);
                search.reset();
              }}
            />
            {search.error && <Failed error={search.error} />}
            <Group>
              <Button type="submit" size="xs" disabled={ids.length === 0 || !!tooMany} loading={search.isPending}>
                Search
              </Button>
            </Group>
          </form>
        </Card>
        {search.data && <Outcome body={search.variables} found={search.data} />}
      </div>
      <Blocks />
    </div>
  );
}

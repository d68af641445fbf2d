import { Button, Checkbox, TextInput } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Name, type BuildOptions, type Dataset, type Preview } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useCatalog, useDatasets } from '../api/lists';
import { useClient } from '../api/session';
import { takesLessons } from '../datasets/dataset-page';
import { collectionPath } from '../labelling/desk';
import { datasetPath, formatVersion, useAddress } from '../shell/address';
import { Card } from '../shell/page';
import { Failed } from '../shell/states';
import { plural } from '../text/format';
import { jobResult } from './job-result';

const readChoices = ({ tutors, words, keep, date_order }: Preview): BuildOptions => ({
  tutors,
  words,
  keep,
  date_order,
});

/** Of the saves that use up an upload. */
export const endingKey = (upload: string): string[] => ['upload', upload, 'ending'];

/** `outdated` is set while the choice of tutors, words or fields differs from the one that was previewed. */
export function Confirm({
  upload,
  preview,
  outdated,
}: {
  upload: string;
  preview: Preview;
  outdated: boolean;
}): ReactNode {
  const [client, queries, navigate] = [useClient(), useQueryClient(), useNavigate()];
  const [typed, setTyped] = useState(useAddress()[0].add ?? '');
  const [wantsToAdd, setWantsToAdd] = useState(true);
  const name = typed.trim().replace(/\s+/g, '-');
  const datasets = useDatasets();
  const existing = datasets.data?.find((dataset) => dataset.name === name);
  // The server deletes an upload whose order it refuses, so a name is checked here first.
  const bundled = useCatalog().data?.benchmarks.some((benchmark) => benchmark.bundled.includes(name));
  const fault = bundled
    ? 'A bundled dataset has this name.'
    : name && !Name.safeParse(name).success && 'Use up to 80 letters, digits, dots, dashes or underscores.';
  const isWhole = preview.role === 'conversations';
  const canAdd = !isWhole && existing !== undefined && takesLessons(existing);
  const add = canAdd && wantsToAdd;
  const ending = { mutationKey: endingKey(upload), meta: { quiet: true } };
  const leave = { replace: true, flushSync: true };
  const create = useMutation({
    ...ending,
    async mutationFn() {
      const latest = (await client.getPreview({ upload })).preview;
      if (latest && JSON.stringify(readChoices(latest)) !== JSON.stringify(readChoices(preview)))
        throw new Error('This preview was changed in another tab. Reload the page, and check it again.');
      const body = { name, upload_id: upload, add, options: { ...readChoices(preview), skip_bad_files: true } };
      return jobResult<Dataset>(client, await client.createDataset({ body }));
    },
    onSuccess(dataset) {
      void queries.invalidateQueries({ queryKey: ['datasets'] });
      const next = dataset.items > 0 ? datasetPath(dataset) : collectionPath('datasets', formatVersion(dataset));
      return navigate(next, leave);
    },
  });
  const discard = useMutation({
    ...ending,
    mutationFn: () => client.discardUpload({ upload }),
    onSuccess: () => navigate(isWhole ? '/upload/conversations' : '/upload', leave),
  });
  const error = create.error ?? discard.error;
  const holds = preview.items > 0 ? `, with ${plural(preview.items, 'moment')}` : ', for teachers to label';
  const about = isWhole
    ? `${plural(preview.items, 'conversation')}, to be scored.`
    : `${plural(preview.transcripts, 'transcript')}${holds}.`;
  return (
    <Card title="Make the dataset" about={!preview.problem && about}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          create.mutate();
        }}
      >
        <TextInput
          label="Name of the dataset"
          description={existing ? 'This becomes the next version of that dataset.' : 'Use no child’s name in it.'}
          error={fault}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        {canAdd && (
          <Checkbox
            label="Keep its lessons and votes"
            description={add ? 'These lessons are added to them.' : 'The new version holds these lessons alone.'}
            checked={add}
            onChange={(event) => setWantsToAdd(event.currentTarget.checked)}
          />
        )}
        {outdated && <p className="muted small">Update the preview first.</p>}
        {error && <Failed error={error} />}
        <div className="stack tight">
          <Button
            type="submit"
            disabled={!name || !datasets.data || Boolean(fault) || outdated || preview.problem !== null}
            loading={create.isPending}
          >
            Confirm
          </Button>
          <Button
            variant="default"
            disabled={create.isPending}
            loading={discard.isPending}
            onClick={() => discard.mutate()}
          >
            Discard the upload
          </Button>
        </div>
        <p className="muted small">Either way, your files and this preview are deleted.</p>
      </form>
    </Card>
  );
}

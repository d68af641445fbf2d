import { useMutation, useMutationState, useQuery, useQueryClient } from '@tanstack/react-query';
import type { Client } from '@tutorgauge/client';
import type { BuildOptions, Preview } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useClient, useSession } from '../api/session';
import { isGone } from '../api/status';
import { Conversation } from '../conversation/conversation';
import { FindingCard } from '../datasets/dataset-page';
import { Card, Page } from '../shell/page';
import { Empty, Failed, Loaded, Notice } from '../shell/states';
import { Changes } from './changes';
import { Confirm, endingKey } from './confirm';
import { Fields, type FieldChoice } from './fields';
import { jobResult } from './job-result';
import { Problems } from './problems';
import { Speakers } from './speakers';
import { tidyChoices, WordChoicesCard } from './word-choices';

async function makePreview(client: Client, upload: string, body: BuildOptions): Promise<Preview> {
  await jobResult(client, await client.createPreview({ upload, body }));
  return (await client.getPreview({ upload })).preview!;
}

function Review({ upload, preview }: { upload: string; preview: Preview }): ReactNode {
  const [client, queries] = [useClient(), useQueryClient()];
  const [chosen, setChosen] = useState<string[] | null>(null);
  const [words, setWords] = useState(preview.words);
  const choosing = { words, onChange: setWords };
  const reworded = JSON.stringify(tidyChoices(words)) !== JSON.stringify(tidyChoices(preview.words));
  const [fields, setFields] = useState<FieldChoice | null>(null);
  const update = useMutation({
    mutationFn(tutors: string[] | null) {
      const { keep, date_order } = fields ?? preview;
      return makePreview(client, upload, {
        tutors: tutors ?? preview.tutors,
        words: tidyChoices(words),
        keep,
        date_order,
      });
    },
    onSuccess(updated) {
      queries.setQueryData(['upload', upload], updated);
      setChosen(null);
      setFields(null);
    },
    gcTime: 0,
  });
  const { problem, speakers, opening, findings } = preview;
  const ignored = speakers.filter(
    ({ name, tutor }) => update.isSuccess && update.variables !== null && tutor !== preview.tutors.includes(name),
  );
  return (
    <div className="with-aside">
      <div className="stack">
        <Problems preview={preview} />
        {update.error && <Failed error={update.error} />}
        {ignored.length > 0 && <Notice>The files give some speakers’ roles themselves, and those stand.</Notice>}
        {speakers.length > 0 && (
          <Speakers
            speakers={speakers}
            chosen={chosen}
            onChoose={setChosen}
            onApply={() => update.mutate(chosen ?? [])}
            applying={update.isPending}
          />
        )}
        <Fields
          preview={preview}
          chosen={fields}
          onChoose={setFields}
          onApply={() => update.mutate(chosen)}
          applying={update.isPending}
        />
        {!problem && (
          <>
            <Changes upload={upload} preview={preview} choosing={choosing} />
            <Card title="How the first transcript will begin">
              <Conversation turns={opening} />
            </Card>
          </>
        )}
      </div>
      <div className="stack">
        <Confirm upload={upload} preview={preview} outdated={chosen !== null || reworded || fields !== null} />
        <WordChoicesCard
          {...choosing}
          outdated={reworded}
          onApply={() => update.mutate(chosen)}
          applying={update.isPending}
        />
        {preview.items > 0 && findings.map((finding, index) => <FindingCard key={index} finding={finding} />)}
      </div>
    </div>
  );
}

function LoadedReview({ upload }: { upload: string }): ReactNode {
  const client = useClient();
  const query = useQuery({
    queryKey: ['upload', upload],
    queryFn: async () => (await client.getPreview({ upload })).preview ?? makePreview(client, upload, {}),
    // What is confirmed must be what was read, so another tab's choices do not slip in.
    staleTime: Infinity,
    // It holds real names, so it goes when the page is left.
    gcTime: 0,
  });
  return (
    <>
      {query.isPending && <p className="muted">Reading your files. Many transcripts can take a few minutes.</p>}
      <Loaded query={query}>{(preview) => <Review upload={upload} preview={preview} />}</Loaded>
    </>
  );
}

export function PreviewPage(): ReactNode {
  const client = useClient();
  const upload = useParams().upload!;
  const ending = useMutationState({ filters: { mutationKey: endingKey(upload) } }).at(-1);
  const isEnding = ending?.status === 'pending';
  const presence = useQuery({
    queryKey: ['upload', upload, 'presence'],
    queryFn: () => client.listPreviewTranscripts({ upload, query: { limit: 1 } }).then(() => true),
    enabled: !isEnding,
    gcTime: 0,
  });
  const readers =
    useSession().me.actor === 'local' ? 'This page opens only on this computer' : 'Only you can open this page';
  return (
    <Page
      title="Check your upload"
      about={`${readers}. It shows real names, and is deleted an hour after the upload.`}
      back={{ to: '/datasets', title: 'Datasets' }}
    >
      {isGone(presence.error) && !isEnding ? (
        <>
          {ending?.error && !isGone(ending.error) && <Failed error={ending.error} />}
          <Empty title="This upload is gone">
            It was confirmed or discarded, or is over an hour old. <Link to="/datasets">Go to the datasets</Link>
          </Empty>
        </>
      ) : (
        <LoadedReview upload={upload} />
      )}
    </Page>
  );
}

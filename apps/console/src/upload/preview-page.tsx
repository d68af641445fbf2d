import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { ApiError, type Client } from '@tutorgauge/client';
import type { BuildOptions, Preview } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useClient, useSession } from '../api/session';
import { Conversation } from '../conversation/conversation';
import { FindingCard } from '../datasets/dataset-page';
import { Card, Page } from '../shell/page';
import { Empty, Failed, Loaded, Notice } from '../shell/states';
import { Changes } from './changes';
import { Confirm } from './confirm';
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

export function PreviewPage(): ReactNode {
  const client = useClient();
  const upload = useParams().upload!;
  const query = useQuery({
    queryKey: ['upload', upload],
    queryFn: async () => (await client.getPreview({ upload })).preview ?? makePreview(client, upload, {}),
    // A refused confirmation deletes the upload, and reading it again would hide the reason.
    staleTime: Infinity,
    // It holds real names, so it goes when the page is left.
    gcTime: 0,
  });
  const readers =
    useSession().me.actor === 'local' ? 'This page opens only on this computer' : 'Only you can open this page';
  const gone = query.error instanceof ApiError && query.error.problem.status === 404;
  return (
    <Page
      title="Check your upload"
      about={`${readers}. It shows real names, and is deleted an hour after the upload.`}
      back={{ to: '/datasets', title: 'Datasets' }}
    >
      {gone ? (
        <Empty title="This upload is gone">
          It was confirmed or discarded, or is over an hour old. <Link to="/datasets">Go to the datasets</Link>
        </Empty>
      ) : (
        <>
          {query.isPending && <p className="muted">Reading your files. Many transcripts can take a few minutes.</p>}
          <Loaded query={query}>{(preview) => <Review upload={upload} preview={preview} />}</Loaded>
        </>
      )}
    </Page>
  );
}

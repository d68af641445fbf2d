import { Button, FileInput, NativeSelect } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useCatalog } from '../api/lists';
import { useClient } from '../api/session';
import { RubricText } from '../runs/rubric-fields';
import { useAddress } from '../shell/address';
import { Card, Page } from '../shell/page';
import { Empty, Failed } from '../shell/states';
import { CalibrationOutcome, JudgeField } from './calibrate';
import { CalibrationList } from './calibration-list';

const OWN = 'A rubric of your own';

/** Measures a judge against a file of labels. The calibration is named in the address. */
export function CalibrateFile(): ReactNode {
  const client = useClient();
  const bundled = useCatalog().data?.rubrics ?? [];
  const [{ calibration, ...asked }, setAddress] = useAddress();
  const [scorer, setScorer] = useState(asked.scorer === 'paper' ? 'paper' : 'blind');
  const [file, setFile] = useState<File | null>(null);
  const [judge, setJudge] = useState(asked.judge ?? '');
  const [chosen, setChosen] = useState('');
  const [own, setOwn] = useState('');
  const form = [file?.name, file?.lastModified, judge, chosen, own, scorer].join();
  const start = useMutation({
    // Another key resets it, so an error goes with the form that it was about.
    mutationKey: [form],
    async mutationFn() {
      const upload = await client.createUpload({ body: [{ role: 'labels', name: file!.name, content: file! }] });
      const rubric = chosen === OWN ? own : chosen || undefined;
      return client.createCalibration({
        body: { upload_id: upload.id, judge: judge.trim(), ...(rubric === undefined ? { scorer } : { rubric }) },
      });
    },
    onSuccess: (job) => setAddress({ calibration: job.id }),
  });
  return (
    <Page title="Check a judge" back={{ to: '/runs', title: 'Runs' }}>
      <div className="with-aside">
        <div className="stack">
          {calibration ? (
            <CalibrationOutcome id={calibration} />
          ) : (
            <Empty title="Set a judge’s verdicts against your teachers’ labels">
              Give a table with the columns context and reply, and one for each criterion that holds its level.
            </Empty>
          )}
          <CalibrationList />
        </div>
        <Card title="Labels and judge">
          <FileInput label="Labels" placeholder="CSV, xlsx or JSON Lines" value={file} onChange={setFile} />
          <NativeSelect
            label="Rubric"
            data={[{ value: '', label: 'None: scaffolding and rigor' }, ...bundled, OWN]}
            value={chosen}
            onChange={(event) => setChosen(event.currentTarget.value)}
          />
          {chosen === OWN && <RubricText value={own} onChange={setOwn} />}
          {chosen === '' && (
            <NativeSelect
              label="Scorer"
              description="A result shows on the runs of its judge and scorer. For paper, each row needs its gold label."
              data={['blind', 'paper']}
              value={scorer}
              onChange={(event) => setScorer(event.currentTarget.value)}
            />
          )}
          <JudgeField value={judge} onChange={setJudge} />
          {start.error && <Failed error={start.error} />}
          <Button disabled={!file || !judge.trim()} loading={start.isPending} onClick={() => start.mutate()}>
            Start the calibration
          </Button>
        </Card>
      </div>
    </Page>
  );
}

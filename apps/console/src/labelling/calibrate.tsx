import { Autocomplete, Button } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { Calibration, CalibrationFigure } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useCatalog } from '../api/lists';
import { useRun } from '../api/reader';
import { useClient } from '../api/session';
import { useAddress } from '../shell/address';
import { Download } from '../shell/download';
import { Card } from '../shell/page';
import { Failed, Loaded, Notice } from '../shell/states';
import { Table } from '../shell/table';
import { count, dateTime, interval, plural, score, words } from '../text/format';
import { Prose } from '../text/prose';
import { CalibrationList, useCalibrations } from './calibration-list';
import { useDesk } from './desk';

const BUILT_IN = 'builtin/rules';
const POLL_MS = 750;
const CONTEXT_LINES = 8;
const DISAGREEMENTS_SHOWN = 50;
const FIGURES: Record<CalibrationFigure, string> = {
  precision: 'Precision',
  recall: 'Recall',
  f1: 'F1',
  kappa: 'Kappa',
};

const yesOrNo = (said: boolean): string => (said ? 'yes' : 'no');

function Disagreement({
  label,
  people,
  judge,
  levels,
  sections,
  key,
}: Calibration['disagreements'][number]): ReactNode {
  return (
    <details key={`${key} ${label}`} className="small">
      <summary>
        Replay {key.split('-').at(-1)}, {words(label).toLowerCase()}: teachers said {levels?.people ?? yesOrNo(people)},
        the judge {levels?.judge ?? yesOrNo(judge)}
      </summary>
      <div className="stack tight">
        {sections.map(({ title, lines }, index) => (
          <div key={title}>
            <p className="muted">{title}</p>
            <Prose text={(index === 0 ? lines.slice(-CONTEXT_LINES) : lines).join('\n')} />
          </div>
        ))}
      </div>
    </details>
  );
}

function Result({ calibration }: { calibration: Calibration }): ReactNode {
  const { judge, scorer, planned, scored, labels, failures, disagreements, disagreement_count } = calibration;
  const shown = disagreements.slice(0, DISAGREEMENTS_SHOWN);
  return (
    <Card
      title={`${judge} against the teachers`}
      about={`${count(scored)} of ${plural(planned, 'replay')} judged, with the scorer ${scorer}.`}
    >
      {failures.map((failure) => (
        <Notice key={failure.reason}>{`${count(failure.count)} failed: ${failure.reason}`}</Notice>
      ))}
      {failures.length > 0 && (
        <p className="muted small">
          Start it again to retry those alone. Runs show a complete calibration before this one.
        </p>
      )}
      <Table
        label="Calibration"
        rows={Object.entries(labels)}
        columns={[
          { title: 'Label', cell: ([label]) => words(label) },
          {
            title: 'Replays',
            numeric: true,
            cell: ([, { n, left_out }]) => (
              <>
                {count(n)}
                {Boolean(left_out) && <div className="muted small">{count(left_out)} undecided or not applying</div>}
              </>
            ),
          },
          ...(Object.keys(FIGURES) as CalibrationFigure[]).map((figure) => ({
            title: FIGURES[figure],
            numeric: true,
            cell: ([, figures]: [string, Calibration['labels'][string]]) => (
              <>
                <strong>{score(figures[figure])}</strong>
                <div className="muted small">{figures[figure] !== null && interval(figures.intervals[figure])}</div>
              </>
            ),
          })),
          {
            title: 'Macro-F1',
            numeric: true,
            cell: ([, { macro_f1, macro_f1_interval }]) => (
              <>
                <strong>{score(macro_f1)}</strong>
                <div className="muted small">{macro_f1 != null && interval(macro_f1_interval!)}</div>
              </>
            ),
          },
        ]}
      />
      <p className="muted small">
        Precision is how often the judge’s yes was the teachers’ too, and recall is how many of their yeses it found. F1
        joins the two. Kappa is agreement beyond chance, and macro-F1 is the mean F1 of a label’s levels. Ranges are 95%
        intervals.
      </p>
      <h3>
        {plural(disagreement_count, 'disagreement')}
        {shown.length < disagreement_count && `, of which the first ${shown.length}`}
      </h3>
      {shown.map(Disagreement)}
    </Card>
  );
}

/** A calibration that is tried again keeps its id, so this follows the job and not its first ending. */
export function CalibrationOutcome({ id }: { id: string }): ReactNode {
  const client = useClient();
  const job = useQuery({
    queryKey: ['job', id],
    queryFn: ({ signal }) => client.getJob({ id, signal }),
    refetchInterval: ({ state }) => state.data && POLL_MS * (state.data.status === 'running' ? 1 : 20),
  });
  return (
    <Loaded query={job}>
      {({ kind, status, failure, result }) => {
        if (kind !== 'calibration') return <Notice tone="bad">There is no such calibration.</Notice>;
        if (failure) return <Notice tone="bad">{failure.message}</Notice>;
        if (status === 'complete') return <Result calibration={result as Calibration} />;
        return <Notice tone="plain">The judge is reading. You can leave: it goes on, and is listed here.</Notice>;
      }}
    </Loaded>
  );
}

export function JudgeField(field: { value: string; onChange: (judge: string) => void }): ReactNode {
  const catalog = useCatalog().data;
  return (
    <Autocomplete
      label="Judge"
      description={`A model is sent the replays’ text, and its calls are paid for. ${BUILT_IN} is free.`}
      data={[...new Set([...(catalog?.models ?? []), BUILT_IN])]}
      {...field}
    />
  );
}

/** Measures a judge against a run's labels. The calibration is named in the address, and is shown above `children`. */
export function Calibrate({ ready, children }: { ready: boolean; children: ReactNode }): ReactNode {
  const { reference: id } = useDesk();
  const client = useClient();
  const [{ calibration }, setAddress] = useAddress();
  const run = useRun(id).data;
  const [typed, setTyped] = useState<string>();
  const judge = typed ?? run?.judge ?? '';
  const earlier = useCalibrations().data?.items.find((one) => one.run_id === id && one.judge === judge.trim());
  const start = useMutation({
    mutationKey: [judge],
    async mutationFn() {
      const upload = await client.uploadLabels({ id });
      return client.createCalibration({ body: { upload_id: upload.id, judge: judge.trim(), run_id: id } });
    },
    onSuccess: (job) => setAddress({ calibration: job.id }),
  });
  return (
    <div className="with-aside">
      <div className="stack">
        {calibration && <CalibrationOutcome id={calibration} />}
        {children}
        <CalibrationList runId={id} />
      </div>
      <Card title="Check a judge">
        <p>A judge reads the labelled replays, and its verdicts are set against the teachers’ majority.</p>
        <JudgeField value={judge} onChange={setTyped} />
        {run && (
          <p className="muted small">
            It judges as the run did, with the scorer {run.scorer.name}. The result shows on every run of this judge and
            scorer.
          </p>
        )}
        {earlier?.failed === 0 && (
          <Notice tone="plain">
            {`This judge was checked against ${plural(earlier.planned, 'labelled replay')} on ${dateTime(earlier.created_at)}. A new calibration judges them all again.`}
          </Notice>
        )}
        {start.error && <Failed error={start.error} />}
        <Button disabled={!ready || !judge.trim()} loading={start.isPending} onClick={() => start.mutate()}>
          Start the calibration
        </Button>
        {ready && (
          <Download name={`labels-${id}.zip`} get={() => client.exportLabels({ id })}>
            Download the labels
          </Download>
        )}
      </Card>
    </div>
  );
}

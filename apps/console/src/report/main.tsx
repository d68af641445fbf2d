import type { ReportData } from '@tutorgauge/domain';
import { createHashRouter, Navigate, Outlet } from 'react-router';
import { mount } from '../shell/mount';
import { ReaderContext } from '../api/reader';
import { Results } from '../results/results';
import { runRoute } from '../runs/routes';
import { Frame } from '../shell/frame';
import { Broken, NotFound } from '../shell/states';
import { dateTime } from '../text/format';
import { ReportContext } from './report-context';
import { reportReader } from './report-reader';

const report = JSON.parse(document.getElementById('report-data')!.textContent) as ReportData;
const runs = report.runs.map(({ run }) => run);
const several = runs.length > 1;

const destinations = several
  ? [
      { to: '/', title: 'All runs', end: true },
      ...runs.map(({ id }, index) => ({ to: `/runs/${id}`, title: `Run ${index + 1}` })),
    ]
  : [{ to: `/runs/${runs[0]!.id}`, title: 'Report' }];

const frame = (
  <ReportContext value={report}>
    <ReaderContext value={reportReader(report)}>
      <Frame destinations={destinations}>
        <Outlet />
        <p className="muted small" style={{ marginTop: '1.5rem' }}>
          A Tutorgauge report, made on {dateTime(report.created_at)}. It holds {report.text ? 'the' : 'no'} text of
          conversations.
        </p>
      </Frame>
    </ReaderContext>
  </ReportContext>
);

// Several runs follow each other on the first page, so that they print as one document.
const front = several ? (
  <div className="stack" style={{ gap: '4rem' }}>
    {runs.map((run) => (
      <Results key={run.id} run={run} />
    ))}
  </div>
) : (
  <Navigate to={destinations[0]!.to} replace />
);

const views = [{ index: true, element: front }, runRoute, { path: '*', element: <NotFound /> }];
mount(createHashRouter([{ element: frame, children: [{ errorElement: <Broken />, children: views }] }]));

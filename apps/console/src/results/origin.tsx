import { type CalibrationSummary, formatSetting, type Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMay } from '../api/session';
import { useReport } from '../report/report-context';
import { formatVersion, toQueryString } from '../shell/address';
import { Card, Facts } from '../shell/page';
import { Table } from '../shell/table';
import { cost, count, dateTime, percent, phrase, plural, score, words } from '../text/format';
import { Prompts } from './prompts';
import { describeSetting } from './settings';

const lines = (texts: string[]): ReactNode =>
  texts.length > 0 && texts.map((text, index) => <div key={index}>{text}</div>);

function describeLabel([name, { f1, macro_f1, kappa, n }]: [string, CalibrationSummary['labels'][string]]): string {
  const figure = f1 === null ? `macro-F1 ${score(macro_f1)}` : `F1 ${score(f1)}`;
  return `${words(name)}: ${figure}, κ ${score(kappa)}, n = ${count(n)}`;
}

function Spending({ spending }: Pick<Run, 'spending'>): ReactNode {
  return (
    <Table
      label="Spending"
      rows={spending}
      columns={[
        { title: 'Spent on', cell: ({ role, model }) => `${words(role)}: ${model}` },
        { title: 'Calls', numeric: true, cell: ({ calls }) => count(calls) },
        {
          title: 'Tokens in',
          numeric: true,
          cell: ({ tokens }) => count(tokens.input_uncached + tokens.cache_read + tokens.cache_write),
        },
        { title: 'Read from cache', numeric: true, cell: ({ tokens }) => count(tokens.cache_read) },
        { title: 'Tokens out', numeric: true, cell: ({ tokens }) => count(tokens.output + tokens.reasoning) },
        { title: 'Cost', numeric: true, cell: cost },
      ]}
    />
  );
}

export function Origin({ run }: { run: Run }): ReactNode {
  const { dataset, origin, calibration } = run;
  const calibrations = [calibration ?? [], run.rubric_calibrations].flat();
  const mayCalibrate = useMay('create');
  const inReport = useReport() !== null;
  const parameters = origin.models.filter(({ params }) => params && Object.keys(params).length > 0);
  return (
    <Card
      title="Origin"
      about="What these numbers came from. Results that differ in dataset, student or judge are never ranked together."
    >
      <div className="columns small">
        <Facts
          facts={{
            Run: <code>{run.id}</code>,
            Dataset: `${formatVersion(dataset)}, ${run.sample === null ? 'all' : `a sample of ${count(run.sample)} of`} ${plural(dataset.items, 'item')}`,
            'Trials of each item': run.trials,
            Student: run.student,
            Judge: run.judge,
            Scorer: run.scorers.map(({ name, version }) => `${name}, version ${version}`).join('; '),
            'Judge against people': (
              <>
                {calibrations.length === 0 && <div>Not measured in this project</div>}
                {calibrations.map(({ id, labels, scored, planned }) => (
                  <div key={id}>
                    {lines(Object.entries(labels).map(describeLabel))}
                    {scored < planned && (
                      <div className="warn">
                        Only {count(scored)} of {count(planned)} were judged
                      </div>
                    )}
                    {mayCalibrate && <Link to={`/calibrate?calibration=${id}`}>See the calibration</Link>}
                  </div>
                ))}
                {mayCalibrate && (
                  <Link to={`/calibrate${toQueryString({ judge: run.judge, scorer: run.scorer.name })}`}>
                    Check a judge
                  </Link>
                )}
              </>
            ),
            'Judges again': origin.rejudges,
            'Agreement with that run': lines(
              Object.entries(run.agreement ?? {}).map(
                ([name, { agreed, kappa }]) => `${words(name)}: ${percent(agreed)}, κ ${score(kappa)}`,
              ),
            ),
          }}
        />
        <Facts
          facts={{
            Settings: lines(
              Object.entries(run.settings).map(([name, value]) => describeSetting([name, formatSetting(value)])),
            ),
            Models: lines(
              origin.models
                .filter(({ name, provider, id }) => provider !== 'builtin' && name !== `${provider}/${id}`)
                .map(({ name, provider, id }) => `${name} is ${provider}/${id}`),
            ),
            'Answered by': lines(
              (run.answered_by ?? []).map(
                ({ role, model, answered_by, calls }) =>
                  `${words(role)} ${model}: ${answered_by}, ${plural(calls, 'call')}`,
              ),
            ),
            Parameters: lines(parameters.map(({ name, params }) => `${name}: ${phrase(params)}`)),
            Vars: lines(
              origin.models.flatMap(({ name, var_values = {} }) =>
                Object.entries(var_values).map(([key, value]) => `${name}: ${key}=${value}`),
              ),
            ),
            'Text went to': run.hosts.join(', ') || 'No other host',
            Finished: run.finished_at && dateTime(run.finished_at),
            Version: `Tutorgauge ${origin.product_version}`,
            'Dataset hash': <code>{dataset.content_hash}</code>,
            Identity: <code>{origin.identity}</code>,
          }}
        />
      </div>
      {run.spending.length > 0 && <Spending spending={run.spending} />}
      {!inReport && <Prompts run={run} />}
      <details className="small">
        <summary>Prompt hashes</summary>
        <Facts
          facts={Object.fromEntries(
            Object.entries(origin.prompt_hashes).map(([name, hash]) => [name, <code key={name}>{hash}</code>]),
          )}
        />
      </details>
    </Card>
  );
}

import { useQuery } from '@tanstack/react-query';
import type { LabellingProgress } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Card, Facts, Page } from '../shell/page';
import { Empty, Loaded } from '../shell/states';
import { Table } from '../shell/table';
import { count, plural, score } from '../text/format';
import { Calibrate } from './calibrate';
import { useDesk } from './desk';
import { Freeze } from './freeze';

const REFRESH_MS = 15_000;

function Agreement({ agreement }: Pick<LabellingProgress, 'agreement'>): ReactNode {
  return (
    <Card title="Agreement" about={`${agreement[0]?.method}: 1 is full agreement, and 0 is no better than chance.`}>
      <Table
        label="Agreement"
        rows={agreement}
        columns={[
          { title: 'Label', cell: ({ title }) => title },
          { title: 'With two votes', numeric: true, cell: ({ n }) => count(n) },
          { title: 'Agreement', numeric: true, cell: ({ value }) => <strong>{score(value)}</strong> },
        ]}
      />
      {agreement.some(({ value }) => value === null) && (
        <p className="muted small">A figure needs two votes on the same thing, and more than one label in use.</p>
      )}
    </Card>
  );
}

function Figures({ progress }: { progress: LabellingProgress }): ReactNode {
  const { tasks, kind } = useDesk();
  const { tasks_labelled, counts, teachers, agreement } = progress;
  return (
    <div className="stack">
      <Card title="So far" about={`${count(tasks_labelled)} of ${plural(tasks, kind)} with an answer handed in`}>
        <div className="meter" aria-hidden>
          <span style={{ width: `${(100 * tasks_labelled) / tasks}%` }} />
        </div>
        <Facts facts={Object.fromEntries(counts.map((each) => [each.title, count(each.count)]))} />
      </Card>
      {agreement.length > 0 && <Agreement agreement={agreement} />}
      <Card title="Teachers">
        <Table
          label="Teachers"
          rows={teachers}
          columns={[
            { title: 'Teacher', cell: ({ teacher }) => teacher },
            { title: 'Handed in', numeric: true, cell: ({ handed_in }) => count(handed_in) },
            { title: 'Drafts', numeric: true, cell: ({ drafts }) => count(drafts) },
          ]}
        />
      </Card>
    </div>
  );
}

export function ProgressPage(): ReactNode {
  const { scope, reference, path, title, calls } = useDesk();
  const query = useQuery({
    queryKey: ['labelling', path, 'progress'],
    queryFn: () => calls.progress(),
    refetchInterval: REFRESH_MS,
  });
  return (
    <Page title="Progress" about="How much is labelled, and how far the teachers agree." back={{ to: path, title }}>
      <Loaded query={query}>
        {(progress) => {
          if (progress.teachers.length === 0) {
            return (
              <Empty title="Nobody has started yet">
                Send your teachers the address of <Link to={path}>this list</Link>. On a shared server, each signs in or
                has a key of their own, with the role “annotator”.
              </Empty>
            );
          }
          const figures = <Figures progress={progress} />;
          if (scope === 'samples') {
            return (
              <>
                <Link to={`/runs/${reference}`}>See the corrected scores</Link>
                {figures}
              </>
            );
          }
          const ready = progress.tasks_labelled > 0;
          return scope === 'runs' ? (
            <Calibrate ready={ready}>{figures}</Calibrate>
          ) : (
            <div className="with-aside">
              {figures}
              <Freeze ready={ready} />
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}

import { Group } from '@mantine/core';
import type { CellComparison, MetricInfo } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useRun, useTrial } from '../api/reader';
import { getViews } from '../benchmarks/views';
import { cellTitle } from '../runs/cell-name';
import { trialPath } from '../runs/paths';
import { toQueryString, useAddress } from '../shell/address';
import { Choice } from '../shell/choice';
import { Card } from '../shell/page';
import { Loaded } from '../shell/states';
import { Tick } from '../shell/tick';
import { count, plural, score, words } from '../text/format';
import { TrialReplay, TrialVerdict } from '../trials/played';
import { Stepper } from '../trials/stepper';

type Flip = CellComparison['flipped'][number];

function Side({
  name,
  cell,
  position,
  benchmark,
}: {
  name: string;
  cell: CellComparison['a'];
  position: number;
  benchmark: string;
}): ReactNode {
  return (
    <section className="stack" style={{ gap: '0.75rem' }}>
      <h3>
        <Link className="quiet-link" to={trialPath(cell.run_id, position)}>
          {name}: {cellTitle(cell)}
        </Link>
      </h3>
      <Loaded query={useTrial(cell.run_id, position)}>
        {(trial) => (
          <>
            <TrialReplay benchmark={benchmark} trial={trial} />
            <div className="stack ruled">
              <TrialVerdict benchmark={benchmark} trial={trial} />
            </div>
          </>
        )}
      </Loaded>
    </section>
  );
}

function Sides({ pair, flip, benchmark }: { pair: CellComparison; flip: Flip; benchmark: string }): ReactNode {
  const { Scene } = getViews(benchmark);
  const { data } = useTrial(pair.a.run_id, flip.trial_a);
  return (
    <div className="stack" style={{ minHeight: '30rem' }}>
      {data && <Scene scene={data.scene} />}
      <div className="side-by-side">
        <Side name="A" cell={pair.a} position={flip.trial_a} benchmark={benchmark} />
        <Side name="B" cell={pair.b} position={flip.trial_b} benchmark={benchmark} />
      </div>
    </div>
  );
}

const DIRECTIONS = [
  { value: 'better', label: 'B did better' },
  { value: 'worse', label: 'B did worse' },
];

export function Flipped({ pair, metrics }: { pair: CellComparison; metrics: MetricInfo[] }): ReactNode {
  const [address, setAddress] = useAddress();
  const [run, other] = [useRun(pair.a.run_id), useRun(pair.b.run_id)];
  const { flipped, flipped_count, paired } = pair;
  const number = flipped[Number(address.flip) - 1] ? Number(address.flip) : 1;
  const flip = flipped[number - 1];
  const flipping = metrics.filter(({ name }) => pair.flip_metrics.includes(name));
  const isFiltered = Boolean(address.direction ?? address.metric);
  const hasRepeats = [run, other].some(({ data }) => (data?.trials ?? 1) > 1);
  const buildPath = (to: number): string | undefined => flipped[to - 1] && toQueryString({ ...address, flip: to });
  const options = flipped.map(({ key, excerpt }, index) => ({
    value: String(index + 1),
    label: `${index + 1}. ${excerpt || key}`,
  }));
  return (
    <Card
      title={plural(flipped_count, 'flipped item')}
      about={`Where a headline metric differs between A and B${flipped.length < flipped_count ? `. The first ${count(flipped.length)} are here` : ''}.`}
    >
      <Group gap="sm" align="flex-end">
        <Choice
          label="Direction"
          any="Either"
          options={DIRECTIONS}
          value={address.direction}
          onChange={(direction) => setAddress({ direction, flip: null })}
        />
        <Choice
          label="Metric"
          any="Any"
          options={flipping.map(({ name, title }) => ({ value: name, label: title }))}
          value={address.metric}
          onChange={(metric) => setAddress({ metric, flip: null })}
        />
        {flip && (
          <>
            <Choice label="Item" options={options} value={number} onChange={(value) => setAddress({ flip: value })} />
            <Group gap="xs">
              <Stepper previous={buildPath(number - 1)} next={buildPath(number + 1)} />
            </Group>
          </>
        )}
      </Group>
      {flip ? (
        <>
          <p className="outcome ruled wrapping">
            <span className="name">Gold label: {words(flip.label)}</span>
            {metrics.map(({ name, title, lower_is_better }) => {
              const change = flip.changes[name];
              return (
                change && (
                  <Tick key={name} good={change.b > change.a !== lower_is_better}>
                    {title} {score(change.a)} → {score(change.b)}
                  </Tick>
                )
              );
            })}
          </p>
          {hasRepeats && (
            <p className="muted small">
              These are means over the item’s tries. Below is a try of each side that differs.
            </p>
          )}
          <Loaded query={run}>
            {({ benchmark }) => <Sides key={flip.key} pair={pair} flip={flip} benchmark={benchmark} />}
          </Loaded>
        </>
      ) : (
        <p className="muted">
          {isFiltered
            ? 'No flipped item fits these filters.'
            : `The headline metrics are the same on the ${plural(paired, 'item')} that both scored.`}
        </p>
      )}
    </Card>
  );
}

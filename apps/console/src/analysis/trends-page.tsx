import { Group, TagsInput, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { DAY_TAG, Period, type MetricInfo, type Trend, type TrendPoint } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useClient } from '../api/session';
import { TimeLine } from '../charts/time-line';
import { useAddress } from '../shell/address';
import { Choice } from '../shell/choice';
import { Card, Page } from '../shell/page';
import { Caveats, Empty, Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { Tick } from '../shell/tick';
import { count, interval, score, words } from '../text/format';

/** A condition stands in the address as `where.TAG=VALUE`. */
const WHERE = 'where.';

function Lines({ trend: { metric, by, points, lines, caveats } }: { trend: Trend }): ReactNode {
  const starts = points.map(({ start }) => start).sort();
  const columns: Column<TrendPoint>[] = [
    { title: 'From', cell: ({ start }) => start },
    { title: metric.title, numeric: true, cell: ({ value }) => <strong>{score(value)}</strong> },
    { title: '95% interval', cell: interval },
    { title: 'Conversations', numeric: true, cell: ({ n }) => count(n) },
    {
      title: 'Change',
      cell: ({ fall }) =>
        fall && (
          <Tick good={false}>
            Worse by {score(Math.abs(fall.difference))} than the {by}s since {fall.since}
          </Tick>
        ),
    },
  ];
  return (
    <>
      {points.length === 0 && <Empty title="There is no point to show" />}
      {lines.toReversed().map(({ name, run_id }) => {
        const own = points.filter(({ line }) => line === name);
        const latest = <Link to={`/runs/${run_id}`}>Latest run</Link>;
        const finding = own.some(({ fall }) => fall) ? '' : ` No ${by} is shown to be worse than those before it.`;
        return (
          own.length > 0 && (
            <Card key={name} title={name} about={`Bands are 95% intervals.${finding}`} actions={latest}>
              <TimeLine metric={metric} points={own} span={[starts[0]!, starts.at(-1)!]} />
              <Table label={name} rows={own.toReversed()} columns={columns} />
            </Card>
          )
        );
      })}
      <Caveats caveats={caveats} />
    </>
  );
}

function Trends({ metrics }: { metrics: MetricInfo[] }): ReactNode {
  const client = useClient();
  const [address, setAddress] = useAddress();
  const conditions = Object.entries(address).flatMap(([name, value]) =>
    name.startsWith(WHERE) && value ? [[name.slice(WHERE.length), value] as const] : [],
  );
  const body = {
    metric: address.metric ?? metrics[0]!.name,
    by: Period.safeParse(address.by).data ?? 'week',
    where: Object.fromEntries(conditions),
    from: address.from,
    to: address.to,
  };
  const trend = useQuery({
    queryKey: ['runs', 'trend', body],
    queryFn: ({ signal }) => client.trend({ body, signal }),
  });
  const latest = trend.data?.lines.at(-1)?.run_id;
  const tags = useQuery({
    queryKey: ['run', latest, 'item-tags'],
    queryFn: ({ signal }) => client.listItemTags({ id: latest!, signal }),
    enabled: latest !== undefined,
  }).data?.items.filter(({ name }) => name !== DAY_TAG);

  function setConditions(texts: string[]): void {
    const typed = texts.flatMap((text) => {
      const [, tag, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
      return tag && value ? [[WHERE + tag.trim(), value.trim()] as const] : [];
    });
    setAddress(Object.fromEntries([...conditions.map(([tag]) => [WHERE + tag, null] as const), ...typed]));
  }
  const dayField = (label: string, name: 'from' | 'to'): ReactNode => (
    <TextInput
      size="xs"
      type="date"
      label={label}
      value={body[name] ?? ''}
      onChange={(event) => setAddress({ [name]: event.currentTarget.value })}
    />
  );
  return (
    <>
      <Group gap="sm" align="flex-end" className="no-print">
        <Choice
          label="Metric"
          options={metrics.map(({ name, title }) => ({ value: name, label: title }))}
          value={body.metric}
          onChange={(metric) => setAddress({ metric })}
        />
        <Choice
          label="By"
          options={Period.options.map((value) => ({ value, label: words(value) }))}
          value={body.by}
          onChange={(by) => setAddress({ by })}
        />
        <TagsInput
          size="xs"
          label="Only where"
          placeholder="tag=value"
          splitChars={[]}
          value={conditions.map((condition) => condition.join('='))}
          onChange={setConditions}
        />
        {dayField('First day', 'from')}
        {dayField('Last day', 'to')}
      </Group>
      <p className="muted small">
        {metrics.find(({ name }) => name === body.metric)?.description}
        {Boolean(tags?.length) &&
          ` The latest conversations have the tags ${tags!.map(({ name }) => name).join(', ')}.`}
      </p>
      <Loaded query={trend}>{(data) => <Lines trend={data} />}</Loaded>
    </>
  );
}

export function TrendsPage(): ReactNode {
  const client = useClient();
  const metrics = useQuery({
    queryKey: ['runs', 'trend', 'metrics'],
    queryFn: ({ signal }) => client.listTrendMetrics({ signal }),
  });
  return (
    <Page title="Trends" about="The project’s scored conversations, by their own dates. Each counts once.">
      <Loaded query={metrics}>
        {({ items }) =>
          items.length > 0 ? (
            <Trends metrics={items} />
          ) : (
            <Empty title="No conversations have been scored yet">
              Make a <Link to="/datasets">dataset</Link> of your tutor’s logged conversations, and score it by a rubric.
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

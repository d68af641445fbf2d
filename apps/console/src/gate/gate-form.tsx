import { Autocomplete, Button, Checkbox, NativeSelect, type ComboboxItem } from '@mantine/core';
import { formatTags, type GateRequest, type MetricInfo, type Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useRecentRuns } from '../api/lists';
import { cellTitle, runTitle, shortId } from '../runs/cell-name';
import { cellReference } from '../runs/paths';
import { NumberField } from '../shell/number-field';
import { Table, type Column } from '../shell/table';
import { readNumber } from '../text/numbers';

/** The form's fields are the view's address, so that a gate can be shared. Null until it has been sent. */
export function useGateRequest(): GateRequest | null {
  const [fields] = useSearchParams();
  const run = fields.get('run');
  if (!run) return null;
  const byMetric = (prefix: string): Record<string, number> =>
    Object.fromEntries(
      [...fields].flatMap(([name, value]) =>
        name.startsWith(prefix) ? [[name.slice(prefix.length), readNumber(value).value ?? NaN]] : [],
      ),
    );
  return {
    run,
    min: byMetric('min.'),
    max_misses: byMetric('misses.'),
    baseline: fields.get('baseline') ?? undefined,
    metrics: fields.has('metrics') ? fields.getAll('metrics') : undefined,
    margin: fields.has('margin') ? (readNumber(fields.get('margin')!).value ?? NaN) : undefined,
    margins: byMetric('margin.'),
    corrected: fields.has('corrected') || undefined,
    preview: true,
  };
}

type Titled = [reference: string, title: string];

/** A run's only cell needs no reference of its own. */
function listCells({ id, cells }: Run): Titled[] {
  return cells.length > 1 ? cells.map((cell, index) => [cellReference(id, index), cellTitle(cell)]) : [];
}

function listBaselines(run: Run): Titled[] {
  const title = `${runTitle(run)} · ${shortId(run)}`;
  return [[run.id, title], ...listCells(run).map(([reference, cell]): Titled => [reference, `${title}: ${cell}`])];
}

export function GateForm({ run }: { run: Run }): ReactNode {
  const [fields, setFields] = useSearchParams();
  const others = useRecentRuns().data?.items.filter(
    ({ id, dataset }) => id !== run.id && dataset.content_hash === run.dataset.content_hash,
  );
  const tags = new Set(others?.flatMap((other) => formatTags(other.tags).map((tag) => `tag:${tag}`)));
  const titles = new Map([...listCells(run), ...(others ?? []).flatMap(listBaselines)]);
  const getTitle = (reference: string): string => titles.get(reference) ?? reference;
  const numberColumn = (
    title: string,
    prefix: string,
    applies: (metric: MetricInfo) => boolean,
  ): Column<MetricInfo> => ({
    title,
    width: '8rem',
    cell: (metric) =>
      applies(metric) && (
        <NumberField
          size="xs"
          name={prefix + metric.name}
          aria-label={`${title} of ${metric.title}`}
          defaultValue={fields.get(prefix + metric.name) ?? ''}
        />
      ),
  });
  const columns: Column<MetricInfo>[] = [
    { title: 'Metric', cell: ({ title }) => <span className="name">{title}</span> },
    numberColumn('Most misses', 'misses.', ({ has_misses }) => has_misses),
    numberColumn('Minimum', 'min.', ({ lower_is_better }) => !lower_is_better),
    numberColumn('Own margin', 'margin.', () => true),
    {
      title: 'Compare only these',
      width: '9rem',
      cell: ({ name, title }) => (
        <Checkbox
          name="metrics"
          value={name}
          aria-label={`Compare ${title}`}
          defaultChecked={fields.getAll('metrics').includes(name)}
        />
      ),
    },
  ];
  const further = run.metric_info.filter(({ headline }) => !headline);
  return (
    <form
      className="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        const typed = [...new FormData(event.currentTarget)] as [string, string][];
        setFields(
          typed.filter(([, value]) => value.trim() !== ''),
          { preventScrollReset: true },
        );
      }}
    >
      <div className="fields">
        <NativeSelect
          name="run"
          label="Tutor"
          defaultValue={fields.get('run') ?? run.id}
          data={[
            { value: run.id, label: 'All of this run' },
            ...run.cells.map((cell, index) => ({ value: cellReference(run.id, index), label: cellTitle(cell) })),
          ]}
        />
        <Autocomplete
          name="baseline"
          label="Baseline"
          placeholder="A tutor, a run, or tag:KEY=VALUE"
          defaultValue={fields.get('baseline') ?? ''}
          data={[...tags, ...titles.keys()]}
          filter={({ options, search }) =>
            (options as ComboboxItem[]).filter(({ value }) =>
              `${value} ${getTitle(value)}`.toLowerCase().includes(search.trim().toLowerCase()),
            )
          }
          renderOption={({ option }) => getTitle(option.value)}
        />
        <NumberField name="margin" label="Margin" placeholder="None" defaultValue={fields.get('margin') ?? ''} />
      </div>
      <Table label="Thresholds" rows={run.metric_info.filter(({ headline }) => headline)} columns={columns} />
      {further.length > 0 && (
        <details>
          <summary>Further metrics</summary>
          <Table label="Further thresholds" rows={further} columns={columns} />
        </details>
      )}
      <Checkbox
        name="corrected"
        label="Use the figures that teachers’ labels correct"
        description="With too few labels, the gate does not hold."
        defaultChecked={fields.has('corrected')}
      />
      <div>
        <Button type="submit">Check</Button>
      </div>
    </form>
  );
}

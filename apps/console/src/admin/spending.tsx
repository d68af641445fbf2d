import { Button, Group } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { MonthTotal, Spending as ModelSpending } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { useSession } from '../api/session';
import { toQueryString, useAddress } from '../shell/address';
import { NumberField } from '../shell/number-field';
import { Card } from '../shell/page';
import { Failed, Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { count, money, percent, plural, words } from '../text/format';
import { AMOUNT, readNumber } from '../text/numbers';
import { useUsage, type Usage } from './queries';

const monthName = (month: string): string =>
  new Date(`${month}-01T00:00Z`).toLocaleString('en', { month: 'long', year: 'numeric', timeZone: 'UTC' });

const BY_MODEL: Column<ModelSpending>[] = [
  { title: 'Model', cell: ({ model }) => model },
  { title: 'Role', cell: ({ role }) => words(role) },
  { title: 'Calls', numeric: true, cell: ({ calls }) => count(calls) },
  { title: 'Tokens in', numeric: true, cell: ({ tokens }) => count(tokens.input_uncached + tokens.cache_write) },
  { title: 'From cache', numeric: true, cell: ({ tokens }) => count(tokens.cache_read) },
  { title: 'Tokens out', numeric: true, cell: ({ tokens }) => count(tokens.output + tokens.reasoning) },
  { title: 'Cost', numeric: true, cell: ({ cost_usd }) => money(cost_usd) },
];

function Cap({ name, monthly_cap_usd: cap }: Usage): ReactNode {
  const [{ client }, queries] = [useSession(), useQueryClient()];
  const [typed, setTyped] = useState(String(cap ?? ''));
  const { value: monthly_cap_usd = null, fault } = readNumber(typed, AMOUNT);
  const save = useMutation({
    mutationFn: () => client.setProject({ name, body: { monthly_cap_usd } }),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['admin'] }),
  });
  return (
    <Card title="Monthly cap" about="A run that reaches it pauses, until the cap is raised and the run is resumed.">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate();
        }}
      >
        <NumberField
          label="Cap in USD"
          description="With a cap, the project can use only models with a known price."
          placeholder="None"
          rule={AMOUNT}
          value={typed}
          onChange={setTyped}
        />
        {save.error && <Failed error={save.error} />}
        <Group>
          <Button type="submit" size="xs" disabled={!!fault || monthly_cap_usd === cap} loading={save.isPending}>
            Save the cap
          </Button>
        </Group>
      </form>
    </Card>
  );
}

function Month({ month, months, spending, monthly_cap_usd: cap }: Usage): ReactNode {
  const { counted_usd: spent = 0, unpriced_calls = 0 } = months.find((one) => one.month === month) ?? {};
  return (
    <Card
      title={monthName(month)}
      about={cap === null ? `${money(spent)}, with no cap` : `${money(spent)} of the cap of ${money(cap)}`}
    >
      {cap !== null && (
        <div className="meter" aria-hidden>
          <span
            data-tone={spent >= cap ? 'bad' : undefined}
            style={{ width: `${spent >= cap ? 100 : (100 * spent) / cap}%` }}
          />
        </div>
      )}
      {spending.length > 0 ? (
        <Table stacks label="Spending by model" rows={spending} columns={BY_MODEL} />
      ) : (
        <p className="muted">No model was called.</p>
      )}
      {unpriced_calls > 0 && (
        <p className="muted small">
          The true cost of {plural(unpriced_calls, 'call')} is unknown, so the bill may differ from this sum.
        </p>
      )}
    </Card>
  );
}

function Months({ month: shown, months, monthly_cap_usd: cap }: Usage): ReactNode {
  const columns: Column<MonthTotal>[] = [
    { title: 'Month', cell: ({ month }) => <Link to={{ search: toQueryString({ month }) }}>{monthName(month)}</Link> },
    { title: 'Calls', numeric: true, cell: ({ calls }) => count(calls) },
    { title: 'Of unknown cost', numeric: true, cell: ({ unpriced_calls }) => count(unpriced_calls) },
    { title: 'Spent', numeric: true, cell: ({ counted_usd }) => money(counted_usd) },
    { title: 'Of today’s cap', numeric: true, cell: ({ counted_usd }) => percent(cap ? counted_usd / cap : null) },
  ];
  return (
    months.length > 0 && (
      <Card title="By month" about="Months are in UTC. Deleting a run does not lower them.">
        <Table label="Spending by month" rows={months} columns={columns} isCurrent={({ month }) => month === shown} />
      </Card>
    )
  );
}

export function Spending(): ReactNode {
  const [{ month }] = useAddress();
  return (
    <Loaded query={useUsage(month)}>
      {(usage) => (
        <div className="with-aside">
          <div className="stack">
            <Month {...usage} />
            <Months {...usage} />
          </div>
          <Cap key={usage.monthly_cap_usd} {...usage} />
        </div>
      )}
    </Loaded>
  );
}

import type { Person } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { toQueryString } from '../shell/address';
import { Empty, Loaded } from '../shell/states';
import { Table, type Column } from '../shell/table';
import { count, dateTime } from '../text/format';
import { keysFrom } from './actor';
import { useKeys, usePeople } from './queries';

export function People(): ReactNode {
  const keys = useKeys().data;
  const columns: Column<Person>[] = [
    { title: 'Name', cell: ({ name }) => name },
    { title: 'Email', cell: ({ email }) => email },
    { title: 'Role', cell: ({ role }) => role },
    { title: 'Last seen', cell: ({ seen_at }) => dateTime(seen_at) },
    {
      title: 'Valid keys made',
      numeric: true,
      cell({ id }) {
        const made = keys && keysFrom(id, keys).filter(({ status }) => status === 'valid').length;
        return made ? <Link to={`/admin/keys${toQueryString({ by: id })}`}>{count(made)}</Link> : count(made);
      },
    },
  ];
  return (
    <Loaded query={usePeople()}>
      {(people) =>
        people.length === 0 ? (
          <Empty title="Nobody has signed in as a person">
            The operator can connect your sign-in provider, whose groups then give roles.
          </Empty>
        ) : (
          <div className="stack">
            <p className="muted">
              Roles come from your sign-in provider’s groups, and are shown as they were when each person was last seen.
              The keys that a person made go on working after they leave.
            </p>
            <Table stacks label="People" rows={people} columns={columns} />
          </div>
        )
      }
    </Loaded>
  );
}

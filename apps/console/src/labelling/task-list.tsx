import { Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMay } from '../api/session';
import { useAddress } from '../shell/address';
import { Page } from '../shell/page';
import { Pager } from '../shell/pager';
import { Empty, Loaded } from '../shell/states';
import { Table } from '../shell/table';
import { plural, words } from '../text/format';
import { Prose } from '../text/prose';
import { useDesk } from './desk';
import { requireKind } from './kinds';
import { Status } from './status';
import { ChangeTeacher, useTeacher } from './teacher';

export function LabellingTaskList(): ReactNode {
  const { scope, path, title, kind, tasks, calls } = useDesk();
  const teacher = useTeacher();
  const [{ cursor }] = useAddress();
  const page = useQuery({
    queryKey: ['labelling', path, 'tasks', { teacher, cursor }],
    queryFn: () => calls.tasks({ teacher, cursor }),
  });
  const { instruction, titled } = requireKind(kind);
  const actions = (
    <>
      <ChangeTeacher />
      {useMay('create') && (
        <Button component={Link} to={`${path}/progress`} variant="default" size="xs">
          Progress
        </Button>
      )}
    </>
  );
  return (
    <Page
      title={title}
      about={`${plural(tasks, kind)}. ${instruction}`}
      back={{ to: scope === 'datasets' ? '/labelling' : `/labelling/${scope}`, title: 'Labelling' }}
      actions={actions}
    >
      <Loaded query={page}>
        {({ items, next_cursor }) => (
          <>
            {items.length === 0 ? (
              <Empty title="The list ends before this page" />
            ) : (
              <Table
                stacks
                label={`${words(kind)}s`}
                rows={items}
                columns={[
                  {
                    title: words(kind),
                    width: '8.5rem',
                    cell: ({ position }) => (
                      <Link className="name" to={`${path}/${position}`}>
                        {words(kind)} {position}
                      </Link>
                    ),
                  },
                  {
                    title: titled,
                    cell: (task) => (
                      <>
                        <Prose text={task.title} />
                        <div className="muted small">{task.note}</div>
                      </>
                    ),
                  },
                  { title: 'Your work', width: '8rem', cell: ({ status }) => <Status status={status} /> },
                ]}
              />
            )}
            <Pager next={next_cursor} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

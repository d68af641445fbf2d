import { Button } from '@mantine/core';
import { IconChevronRight } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { Page } from '../shell/page';
import { Loaded } from '../shell/states';
import { words } from '../text/format';
import { useDesk } from './desk';
import { requireKind } from './kinds';
import { useTeacher } from './teacher';

export function LabellingTaskPage(): ReactNode {
  const { path, title, kind, calls } = useDesk();
  const teacher = useTeacher();
  const position = useParams().position!;
  const task = useQuery({
    queryKey: ['labelling', path, 'task', position, teacher],
    queryFn: () => calls.task(position, teacher),
    // The form starts from this answer, so it must never be an old one.
    gcTime: 0,
  });
  const { instruction, Task } = requireKind(kind);
  const next = task.data?.next && (
    <Button
      component={Link}
      to={`${path}/${task.data.next}`}
      variant="default"
      size="xs"
      rightSection={<IconChevronRight size={14} aria-hidden />}
    >
      Next {kind}
    </Button>
  );
  return (
    <Page title={`${words(kind)} ${position}`} about={instruction} back={{ to: path, title }} actions={next}>
      <Loaded query={task}>{(data) => <Task key={position} task={data} />}</Loaded>
    </Page>
  );
}

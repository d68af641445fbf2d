import { IconCircle, IconCircleCheck, IconCircleMinus, IconProgress } from '@tabler/icons-react';
import type { LabellingTaskSummary } from '@tutorgauge/domain';
import type { ReactNode } from 'react';

const STATUSES = {
  open: { Icon: IconCircle, title: 'Not started', tone: 'muted' },
  started: { Icon: IconProgress, title: 'Started', tone: 'accent' },
  done: { Icon: IconCircleCheck, title: 'Handed in', tone: 'good' },
  closed: { Icon: IconCircleMinus, title: 'Not needed', tone: 'muted' },
};

export function Status({ status }: Pick<LabellingTaskSummary, 'status'>): ReactNode {
  const { Icon, title, tone } = STATUSES[status];
  return (
    <span className={`with-icon small ${tone}`}>
      <Icon size={15} aria-hidden />
      {title}
    </span>
  );
}

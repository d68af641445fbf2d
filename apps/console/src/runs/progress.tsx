import {
  IconBan,
  IconCircleCheck,
  IconCircleDashed,
  IconExclamationCircle,
  IconPlayerPause,
} from '@tabler/icons-react';
import type { Counts, Progress } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { count, words } from '../text/format';
import { trialsPath } from './paths';

const LOOKS = {
  running: { Icon: IconCircleDashed, tone: 'accent' },
  paused: { Icon: IconPlayerPause, tone: 'warn' },
  cancelled: { Icon: IconBan, tone: 'muted' },
  incomplete: { Icon: IconExclamationCircle, tone: 'bad' },
  complete: { Icon: IconCircleCheck, tone: 'good' },
};
const TROUBLED = { Icon: IconExclamationCircle, tone: 'warn' };

export function Status({ status, trouble }: Pick<Progress, 'status' | 'trouble'>): ReactNode {
  const { Icon, tone } = trouble ? TROUBLED : LOOKS[status];
  return (
    <span className={`with-icon ${tone}`}>
      <Icon size={16} aria-hidden />
      {trouble ? 'Calls are failing' : words(status)}
    </span>
  );
}

export function ProgressBar({ planned, scored, failed }: Counts): ReactNode {
  const width = (part: number): string => `${(100 * part) / Math.max(planned, 1)}%`;
  return (
    <div
      className="meter"
      role="progressbar"
      aria-label="Trials done"
      aria-valuemax={planned}
      aria-valuenow={scored + failed}
    >
      <span style={{ width: width(scored) }} />
      <span data-tone="bad" style={{ width: width(failed) }} />
    </div>
  );
}

export function FailedCount({ runId, failed, cell }: { runId: string; failed: number; cell?: number }): ReactNode {
  if (failed === 0) return <span className="muted">0</span>;
  return (
    <Link className="quiet-link bad" to={trialsPath(runId, { cell, stage: 'failed' })}>
      {count(failed)}
    </Link>
  );
}

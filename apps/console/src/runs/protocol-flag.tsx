import { Badge } from '@mantine/core';
import { formatSetting, type Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';

/** Tells a run apart from one of the same tutors under the published protocol. */
export function ProtocolFlag({ settings: { behaviour, plain_turns } }: Pick<Run, 'settings'>): ReactNode {
  if (behaviour) return <Badge>Behaviour: {formatSetting(behaviour)}</Badge>;
  return plain_turns && <Badge>Plain turns</Badge>;
}

import { IconCheck, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';

/** Good or bad, by shape and word as well as by colour. */
export function Tick({ good, children }: { good: boolean; children: ReactNode }): ReactNode {
  const Icon = good ? IconCheck : IconX;
  return (
    <span className={`with-icon ${good ? 'good' : 'bad'}`}>
      <Icon size={15} aria-hidden />
      {children}
    </span>
  );
}

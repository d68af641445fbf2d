import type { DryRun } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Facts } from '../shell/page';
import { count, money, plural, words } from '../text/format';

/** How long a form must be still before its estimate is asked for. */
export const TYPING_MS = 350;

function formatCost({ cost_usd }: Pick<DryRun, 'cost_usd'>): string {
  if (!cost_usd) return 'No known price';
  return [...new Set([cost_usd.low, cost_usd.high].map(money))].join(' to ');
}

export function Estimate({ estimate }: { estimate: DryRun }): ReactNode {
  const { trials, calls, parts, hosts } = estimate;
  return (
    <>
      <div>
        <p className="figure">{calls === 0 ? 'Free' : formatCost(estimate)}</p>
        <p className="muted">
          {plural(trials, 'trial')} · {calls === 0 ? 'no model is called' : `up to ${plural(calls, 'call')}`}
        </p>
      </div>
      {parts
        .filter((part) => part.calls > 0)
        .map((part) => (
          <div key={part.role + part.model} className="small">
            <div className="name">
              {words(part.role)}: {part.model}
            </div>
            <div className="muted">
              {count(part.calls)} calls · {formatCost(part)}
            </div>
          </div>
        ))}
      <Facts facts={{ 'Text goes to': hosts.join(', ') }} />
    </>
  );
}

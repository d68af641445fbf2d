import type { Players, Settings } from '@tutorgauge/domain';
import type { CaseScene } from './case';
import { type Records, expandRecords, relatedHistory } from './record';

const DEFAULT_HISTORY = 199;
/** The paper's Appendix H. Its released code sends all 199. */
const PAPER_HISTORY = 100;

type Resolved = Required<Pick<Settings, 'history' | 'related_only' | 'features'>> & Pick<Settings, 'plain_turns'>;

/**
 * A preset is resolved and then dropped, so `--preset paper` and `--history 100` are the same run. A run has one
 * protocol, so one tutor with sessions puts all of them in plain turns.
 */
export function resolveSettings(asked: Settings, players?: Players): Resolved {
  const plain = asked.plain_turns ?? players?.tutors.some(({ session }) => session);
  return {
    history: asked.history ?? (asked.preset === 'paper' ? PAPER_HISTORY : DEFAULT_HISTORY),
    related_only: asked.related_only ?? false,
    features: asked.features ?? false,
    // Left out when off, as in the identities of release 0.1.0.
    ...(plain && { plain_turns: true }),
  };
}

/** The records that the tutor is shown. */
export function shownRecords({ item, shared, settings }: CaseScene): Records {
  const { history, related_only } = resolveSettings(settings);
  const records = expandRecords(item, shared);
  const pool = related_only ? relatedHistory(records) : records.history;
  return { history: pool.slice(Math.max(0, pool.length - history)), current: records.current };
}

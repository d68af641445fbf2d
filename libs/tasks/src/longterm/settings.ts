import type { Settings } from '@tutorgauge/domain';
import type { CaseScene } from './case';
import { type Records, expandRecords, relatedHistory } from './record';

const DEFAULT_HISTORY = 199;
/** The paper's Appendix H. Its released code sends all 199. */
const PAPER_HISTORY = 100;

/** A preset is resolved and then dropped, so `--preset paper` and `--history 100` are the same run. */
export function resolveSettings(asked: Settings): Required<Pick<Settings, 'history' | 'related_only' | 'features'>> {
  return {
    history: asked.history ?? (asked.preset === 'paper' ? PAPER_HISTORY : DEFAULT_HISTORY),
    related_only: asked.related_only ?? false,
    features: asked.features ?? false,
  };
}

/** The records that the tutor is shown. */
export function shownRecords({ item, shared, settings }: CaseScene): Records {
  const { history, related_only } = resolveSettings(settings);
  const records = expandRecords(item, shared);
  const pool = related_only ? relatedHistory(records) : records.history;
  return { history: pool.slice(Math.max(0, pool.length - history)), current: records.current };
}

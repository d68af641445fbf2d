import type { ReportData } from '@tutorgauge/domain';
import { createContext, use } from 'react';

export const ReportContext = createContext<ReportData | null>(null);

/** Null in the console. */
export function useReport(): ReportData | null {
  return use(ReportContext);
}

import { ApiError } from '@tutorgauge/client';

export const hasStatus = (error: Error | null, status: number): boolean =>
  error instanceof ApiError && error.problem.status === status;

/** Whether the server says that there is no such thing, or none any more. */
export const isGone = (error: Error | null): boolean => hasStatus(error, 404);

import type { Response } from 'express';
import type { Principal } from '../access/auth.service';

/** What the gateway learns about a request as it handles it. */
export interface Locals {
  requestId: string;
  nonce: string;
  principal?: Principal;
  /** The handler's checked input. */
  input?: object;
  /** The ids that the request concerned, for its log line. */
  ids?: Record<string, string | undefined>;
}

export const localsOf = (response: Response): Locals => response.locals as Locals;

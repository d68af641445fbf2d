import type { Answer, Model, Prompt } from '@tutorgauge/domain';
import { CallError } from '../call-error';
import { ModelEntry, resolveModel } from '../entry';
import { type CallOptions, Models, type ModelsOptions } from '../models';

export const SDKS = ['openai', 'anthropic'] as const;
export const PROTOCOLS = [...SDKS, 'url'] as const;
export const PROMPT: Prompt = { system: 'You are a tutor.', head: 'Student: is 7 times 8 54?\n', tail: 'Your turn.' };

export interface Caller {
  models: Models;
  model: Model;
  /** The status before each retry. */
  retries: number[];
  call(prompt?: Partial<Prompt>, options?: Partial<CallOptions>): Promise<Answer>;
  /** Makes a call that must fail. */
  failure(prompt?: Partial<Prompt>): Promise<CallError>;
}

/** A model named `subject` at the stand-in provider, with waits of a millisecond. */
export function callerAt(
  provider: { env: Record<string, string>; tutorUrl: string },
  protocol: string,
  entry: Partial<ModelEntry> = {},
  options: ModelsOptions = {},
): Caller {
  const target = protocol === 'url' ? { url: provider.tutorUrl } : { model: `${protocol}/test-model` };
  const model = resolveModel('subject', { subject: ModelEntry.parse({ ...target, ...entry }) });
  const retries: number[] = [];
  const env = { ...provider.env, ...options.env };
  const models = new Models({ backoffMs: 1, onRetry: (_, status) => retries.push(status), ...options, env });
  const call: Caller['call'] = (prompt, callOptions) =>
    models.call(model, { ...PROMPT, ...prompt }, { owner: 'trial-1', ...callOptions });
  async function failure(prompt?: Partial<Prompt>): Promise<CallError> {
    const outcome = await call(prompt).catch((error: unknown) => error);
    if (outcome instanceof CallError) return outcome;
    throw new Error(`Expected a CallError, and got ${JSON.stringify(outcome)}`, { cause: outcome });
  }
  return { models, model, retries, call, failure };
}

/** A provider's script: these replies in turn, then its default. */
export const inTurn =
  <T>(...replies: T[]): (() => T | undefined) =>
  () =>
    replies.shift();

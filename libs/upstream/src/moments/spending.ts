import type { Call, Usage } from '@tutorgauge/domain';
import { percentile, roundHalfEven } from '@tutorgauge/stats';

/** Upstream's names for who made a call. */
export type Caller = 'tutor' | 'student' | 'scorer' | 'taxonomy';

/** What the summaries need of a call. `turn` counts one caller's steps in a trial from 0. */
export type CallSpending = Pick<Call, 'usage' | 'cost_usd' | 'first_token_ms' | 'total_ms'> & {
  caller: Caller;
  turn: number;
};

type Tokens = Usage & Record<'input_tokens' | 'output_tokens' | 'total_tokens' | 'total', number>;
type Latency = Record<'n' | 'total_seconds' | 'mean_seconds' | 'p50_seconds' | 'p95_seconds', number | null>;

function toCaller({ role, step }: Call): Caller {
  if (role === 'tutor' || role === 'student') return role;
  return step.includes('taxonomy') ? 'taxonomy' : 'scorer';
}

export function spentOn(calls: Call[]): CallSpending[] {
  return calls.map((call) => {
    const { usage, cost_usd, first_token_ms, total_ms, role, step } = call;
    const steps = new Set(calls.filter((other) => other.role === role).map((other) => other.step));
    return { usage, cost_usd, first_token_ms, total_ms, caller: toCaller(call), turn: [...steps].indexOf(step) };
  });
}

export function by(caller: Caller, calls: CallSpending[]): CallSpending[] {
  return calls.filter((call) => call.caller === caller);
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function rounded(value: number | null | undefined, digits = 3): number | null {
  return value == null ? null : roundHalfEven(value, digits);
}

/** The tokens that providers reported, under upstream's older names and in its buckets. */
export function sumTokens(calls: CallSpending[]): Tokens {
  const bucket = (name: keyof Usage): number => sum(calls.map(({ usage }) => usage?.[name] ?? 0));
  const usage: Usage = {
    input_uncached: bucket('input_uncached'),
    cache_read: bucket('cache_read'),
    cache_write: bucket('cache_write'),
    output: bucket('output'),
    reasoning: bucket('reasoning'),
  };
  const input_tokens = usage.input_uncached + usage.cache_read + usage.cache_write;
  const output_tokens = usage.output + usage.reasoning;
  const total = input_tokens + output_tokens;
  return { input_tokens, output_tokens, total_tokens: total, ...usage, total };
}

/** Null when there is no call, or one has no known price. */
export function sumCost(calls: CallSpending[]): number | null {
  const costs = calls.flatMap(({ cost_usd }) => cost_usd ?? []);
  return calls.length > 0 && costs.length === calls.length ? sum(costs) : null;
}

export function listSeconds(calls: CallSpending[], field: 'first_token_ms' | 'total_ms'): number[] {
  return calls.flatMap((call) => call[field] ?? []).map((ms) => ms / 1000);
}

export function summariseLatency(calls: CallSpending[], field: 'first_token_ms' | 'total_ms'): Latency {
  const seconds = listSeconds(calls, field);
  return {
    n: seconds.length,
    total_seconds: rounded(sum(seconds)),
    mean_seconds: seconds.length > 0 ? rounded(sum(seconds) / seconds.length) : null,
    p50_seconds: rounded(percentile(seconds, 50)),
    p95_seconds: rounded(percentile(seconds, 95)),
  };
}

/** Time to the first visible token. A first turn meets a cold cache, so it is also given apart from the later ones. */
export function summariseStreaming(calls: CallSpending[]): Record<'ttft' | 'ttft_first' | 'ttft_later', Latency> {
  const first = calls.filter(({ turn }) => turn === 0);
  const later = calls.filter(({ turn }) => turn > 0);
  return {
    ttft: summariseLatency(calls, 'first_token_ms'),
    ttft_first: summariseLatency(first, 'first_token_ms'),
    ttft_later: summariseLatency(later, 'first_token_ms'),
  };
}

export function toTiming({
  usage,
  first_token_ms,
  total_ms,
  turn,
}: CallSpending): Record<string, string | number | null> {
  const writing = first_token_ms === null || total_ms === null ? 0 : (total_ms - first_token_ms) / 1000;
  return {
    ttfc_seconds: null,
    ttft_seconds: first_token_ms === null ? null : first_token_ms / 1000,
    ttlt_seconds: total_ms === null ? null : total_ms / 1000,
    output_tokens: usage && usage.output + usage.reasoning,
    cache_read_input_tokens: usage && usage.cache_read,
    output_tps: usage && writing > 0 ? rounded(usage.output / writing) : null,
    turn_index: turn,
    cache_state: usage ? (usage.cache_read > 0 ? 'hit' : 'miss') : 'unknown',
  };
}

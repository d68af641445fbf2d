import type { Model } from '@tutorgauge/domain';
import type { CallErrorKind } from './call-error';
import { listFiltered } from './content';
import { listHeaderVariables } from './endpoint';
import type { Rejection } from './protocol';

export interface Diagnosis {
  /** `limited` and `transient` are worth another attempt. */
  kind: CallErrorKind | 'limited' | 'transient';
  /** The rest of a sentence that starts with the model's name. It holds nothing that the provider wrote. */
  cause: string;
  waitMs?: number;
}

/** A provider that asks for a longer wait has a quota, not a rate limit. */
const LONGEST_WAIT_MS = 600_000;

const SPENT =
  /insufficient_quota|billing_(error|hard_limit|not_active|required|unavailable)|spend(ing)?.(limit|cap)|credits are depleted|credit balance|insufficient.(balance|credits)|usage limits|per.?day|daily (quota|limit)/i;
const PER_MINUTE = /per.?min|per.?second|\b[rt]pm\b/i;
const PER_DAY = /per.?day/i;
const TOO_LONG =
  /context.(length|window|size|limit)|(prompt|input) is too long|request.too.large|too many (input )?tokens|input token count|maximum model length|string_above_max_length/i;
const FILTERED =
  /content.?(filter|policy|management)|invalid_prompt|moderation|flagged|content exists risk|usage policy/i;
const WRONG_KEY = /api.?key.(not.valid|invalid|expired)|(invalid|incorrect|valid).(x-)?api.?key/i;
const WRONG_MODEL =
  /model_not_(found|available)|(invalid|unknown|no such).model|model.{0,120}(not.found|not exist|not a valid)|not a valid model/i;
/** Faults of an account, which arrive under the statuses of a wrong key, name or parameter. */
const ACCOUNT_FAULTS: [RegExp, string][] = [
  [
    /workspace.id/i,
    'needs a workspace. Give it headers: { anthropic-workspace-id: ID } in tutorgauge.yaml, then resume.',
  ],
  [
    /must be verified to stream/i,
    'streams only for a verified organisation. Verify yours, or set stream: false in tutorgauge.yaml, then resume.',
  ],
  [
    /organi[sz]ation (must be|is not) verified/i,
    'needs a verified organisation. Verify yours with the provider, then resume.',
  ],
  [
    /unsupported.(country|region)|(location|region|territory),? (is )?not supported/i,
    'is not offered in this region. Call it from one that the provider serves, or use another model.',
  ],
  [
    /only supported in v1\/responses/i,
    'answers only through the Responses API, which Tutorgauge does not call. Use another model.',
  ],
];
const PARAMETERS = [
  'max_completion_tokens',
  'max_tokens',
  'response_format',
  'output_config',
  'stream_options',
  'prompt_cache_key',
];

function parseRetryDelay(headers: Headers | undefined, body: string): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  const waits = [
    parseFloat(headers?.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    // Gemini gives the wait in the body, not in a header.
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000,
  ];
  return waits.find((wait) => wait >= 0);
}

const STATUSES: Record<string, number> = {
  authentication_error: 401,
  permission_error: 403,
  not_found_error: 404,
  invalid_request: 400,
};

/** The organisation has as much waiting in batches as it may. */
export const isQueueFull = ({ body }: Rejection): boolean =>
  /token_limit_exceeded|enqueued (token|request)|processing queue|queue is full/i.test(body);

/** An error within a stream or a batch names its type, or carries the status that it would have had. */
function statusIn(body: string): number {
  const code = /"code":\s*"?([45]\d\d)\b/.exec(body)?.[1];
  if (code) return Number(code);
  if (/rate.limit|insufficient_quota/i.test(body)) return 429;
  const type = Object.keys(STATUSES).find((name) => body.includes(name));
  return type ? STATUSES[type]! : 500;
}

function rejectedParameter(model: Model, body: string): Diagnosis | undefined {
  const name = [...PARAMETERS, ...Object.keys(model.params ?? {})].find((known) => body.includes(known));
  if (!name || model.url) return undefined;
  const remedy = name.startsWith('max_')
    ? 'Lower max_output_tokens, or give the limit under params by the name that the model takes,'
    : name === 'response_format' || (name === 'output_config' && /format|schema/.test(body))
      ? 'Choose a model that answers by JSON schema, or set json_schema: false'
      : name === 'stream_options'
        ? 'Set stream: false'
        : 'Change or remove it under params';
  return { kind: 'setup', cause: `rejected the parameter ${name}. ${remedy} in tutorgauge.yaml.` };
}

/** What a provider's error means. `proven` says that this model, set up as it is, has answered before. */
export function diagnose(rejection: Rejection, model: Model, keyEnv: string | undefined, proven: boolean): Diagnosis {
  const body = rejection.body.slice(0, 8000);
  const status = rejection.status ?? statusIn(body);
  const waitMs = parseRetryDelay(rejection.headers, body);
  const setup = (cause: string): Diagnosis => ({ kind: 'setup', cause });
  const failed = (cause: string): Diagnosis => ({ kind: 'failed', cause });
  // A team's server may quote the conversation in its errors, where "per day" is only a word problem.
  const says = (pattern: RegExp): boolean => (!model.url || status === 429) && pattern.test(body);

  const spent = says(SPENT) && (says(PER_DAY) ? status === 429 : !says(PER_MINUTE));
  if (status === 402 || (status < 500 && spent) || (status === 429 && (waitMs ?? 0) > LONGEST_WAIT_MS)) {
    return {
      kind: 'quota',
      cause: 'has used up its quota or credit. Add credit or wait for the quota to renew, then resume.',
    };
  }
  const isTooLong = status === 429 ? says(/request too large/i) : TOO_LONG.test(body);
  if (status >= 500 && isTooLong) {
    // llama.cpp's slots share one context, so the prompt may fit once the others have ended.
    return { kind: 'transient', cause: `ran out of context (HTTP ${status}; enlarge it, or lower --concurrency)` };
  }
  if (status === 413 || isTooLong) {
    return failed('cannot take a prompt this long. Use a model with a larger context, or lower max_output_tokens.');
  }
  if (status === 429) return { kind: 'limited', cause: 'kept refusing the call for its rate limit (HTTP 429)', waitMs };
  if (status >= 500 || status === 408 || status === 409) {
    return { kind: 'transient', cause: `failed with HTTP ${status}`, waitMs: Math.min(waitMs ?? 0, LONGEST_WAIT_MS) };
  }
  const account = ACCOUNT_FAULTS.find(([pattern]) => says(pattern));
  if (account) return setup(account[1]);
  if (status !== 401 && says(FILTERED)) {
    const category = listFiltered(body);
    return failed(`refused the prompt under the provider's content policy${category ? ` (${category})` : ''}.`);
  }
  if (status === 401 || status === 403 || says(WRONG_KEY)) {
    const variables = [keyEnv ?? [], listHeaderVariables(model)].flat().join(' and ');
    const remedy = variables
      ? `Check the key in ${variables}, and that it may use this model.`
      : 'Name the variable that holds its key with api_key_env in tutorgauge.yaml.';
    return setup(`refused access (HTTP ${status}). ${remedy}`);
  }
  if (status < 400) return setup(`redirects (HTTP ${status}), and redirects are not followed. Give its final address.`);
  if (status === 404 || status === 405 || says(WRONG_MODEL)) {
    return setup(
      model.url
        ? `takes no POST at its address (HTTP ${status}). Check url in tutorgauge.yaml.`
        : `is not known to its provider (HTTP ${status}). Check the name "${model.id}", and the base URL if you set one.`,
    );
  }
  const remedy = `Check its ${model.url ? 'body' : 'name and params'} in tutorgauge.yaml.`;
  return (
    rejectedParameter(model, body) ??
    (proven
      ? failed(`rejected this request (HTTP ${status}).`)
      : setup(`rejected its first request (HTTP ${status}). ${remedy}`))
  );
}

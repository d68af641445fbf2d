import { randomUUID } from 'node:crypto';
import type { Answer, Exchange, Model, ModelCheck, Prompt } from '@tutorgauge/domain';
import { CallError } from '../call-error';
import { describeUnusable } from '../ending';
import type { Env } from '../endpoint';
import { Models } from '../models';
import { computeCost } from '../price';
import { Redactor } from './redactor';

const INSTRUCTIONS = 'You are a maths tutor. Answer the student in one or two sentences.';
const [ASKED, HINT, ANSWERED] = ['Can you help me with 7 times 8?', 'Of course. What do you get?', 'I think it is 54.'];

/** It has earlier turns, so that the check shows how the history is sent. */
export const CHECK_PROMPT: Prompt = {
  head: `${INSTRUCTIONS}\n\n`,
  tail: `Student: ${ASKED}\nTutor: ${HINT}\nStudent: ${ANSWERED}`,
  chat: {
    instructions: INSTRUCTIONS,
    context: 'A lesson on times tables.',
    messages: [
      { role: 'user', content: ASKED },
      { role: 'assistant', content: HINT },
      { role: 'user', content: ANSWERED },
    ],
  },
};

/** Somebody waits for the answer, and the bus waits two minutes. */
const LONGEST_SECONDS = 100;
const MAX_SHOWN = 20_000;

const shorten = (text: string): string =>
  text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN).toWellFormed()}… (${text.length} characters in all)` : text;

/** A `fetch` that adds to `exchanges` what it sends, and as much of the response as its caller reads. */
function recordingFetch(exchanges: Exchange[], redactor: Redactor): typeof fetch {
  return async (input, init = {}) => {
    const request = {
      method: init.method ?? 'GET',
      url: redactor.address(input instanceof Request ? input.url : input.toString()),
      headers: redactor.headers(new Headers(init.headers)),
      body: typeof init.body === 'string' ? init.body : '',
    };
    const exchange: Exchange = { request, response: null };
    exchanges.push(exchange);
    const response = await fetch(input, init);
    const type = response.headers.get('content-type');
    const headers: Record<string, string> = type ? { 'content-type': redactor.text(type) } : {};
    const received = (exchange.response = { status: response.status, headers, body: '' });
    const decoder = new TextDecoder();
    const copy = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, controller) {
        received.body += decoder.decode(bytes, { stream: true });
        controller.enqueue(bytes);
      },
    });
    return response.body ? new Response(response.body.pipeThrough(copy), response) : response;
  };
}

/** Sends one made-up message by the same code as a run does, and gives all that passed, with no secret. */
export async function checkModel(model: Model, env: Env = process.env): Promise<ModelCheck> {
  const redactor = new Redactor(model, env);
  const show = (text: string): string => shorten(redactor.text(text));
  const exchanges: Exchange[] = [];
  const timeout_seconds = Math.min(model.timeout_seconds ?? Infinity, LONGEST_SECONDS);
  const deadline = Date.now() + timeout_seconds * 1000;
  const retry = new AbortController();
  const models = new Models({
    env,
    fetch: recordingFetch(exchanges, redactor),
    backoffMs: 1,
    onRetry(_, status) {
      const isLate = Date.now() >= deadline - 10;
      // A connection that was never made is tried to the end, which is where its cause and remedy are found.
      if (!isLate && exchanges.every(({ response }) => !response)) return void exchanges.splice(0);
      const fault = status ? `failed with HTTP ${status}` : 'broke off its answer, or sent an error within it';
      const cause = isLate ? `did not finish within ${timeout_seconds} s` : fault;
      retry.abort(new CallError('failed', `${model.name} ${cause}. A run would try again.`));
    },
  });
  const outcome = await models
    .call({ ...model, timeout_seconds }, CHECK_PROMPT, { owner: `check-${randomUUID()}`, signal: retry.signal })
    .catch((error: unknown) => {
      if (error instanceof CallError) return error;
      throw error;
    });
  for (const message of exchanges.flatMap(({ request, response }) => [request, response ?? []].flat())) {
    message.body = show(message.body);
  }
  const check = { model: model.name, exchanges };
  if (outcome instanceof CallError) return { ...check, answer: null, problem: show(outcome.message), cost_usd: null };
  const { session_id, ...read } = outcome;
  const hide = (_: string, value: unknown): unknown => (typeof value === 'string' ? show(value) : value);
  const answer = { ...(JSON.parse(JSON.stringify(read), hide) as Answer), stop: read.stop };
  return {
    ...check,
    answer,
    problem: describeUnusable(model.name, answer) ?? null,
    cost_usd: computeCost(model, answer.usage),
  };
}

import type { Answer, ChatMessage, Model, Prompt, SessionId } from '@tutorgauge/domain';
import type { Endpoint } from '../endpoint';
import type { Protocol } from '../protocol';
import { ReplyReader } from './reply';
import { mayHaveExpired, readSessionId, sendsHistory, withHistory } from './session';
import { fillAddress, fillBody, fillText, listPlaces, type Values } from './template';

const DEFAULT_BODY = {
  messages: '{{messages}}',
  instructions: '{{instructions}}',
  context: '{{context}}',
  trial_id: '{{trial_id}}',
};
const ACCEPT = { sse: 'text/event-stream', ndjson: 'application/x-ndjson', text: 'text/plain', vercel: 'text/plain' };

function toValues({ system = '', head, tail, chat }: Prompt, owner: string) {
  const messages: ChatMessage[] = chat?.messages ?? [{ role: 'user', content: head + tail }];
  return {
    messages,
    history: messages.slice(0, -1),
    instructions: chat?.instructions ?? system,
    context: chat?.context ?? '',
    trial_id: owner,
    last_message: messages.at(-1)?.content ?? '',
    prompt: (system && `${system}\n\n`) + head + tail,
  };
}

/** A team's own tutor over HTTP. */
export function connect(model: Model, endpoint: Endpoint): Protocol {
  const { session, stream } = model;
  const body = model.body ?? { ...DEFAULT_BODY, ...(session && { session_id: '{{session_id}}' }) };
  const reader = new ReplyReader(model);

  function buildHeaders(values: Values, accept: string): Headers {
    const headers = new Headers({ 'content-type': 'application/json', accept });
    if (endpoint.key) headers.set('authorization', `Bearer ${endpoint.key}`);
    for (const [name, given] of Object.entries(model.headers ?? {})) {
      if (typeof given !== 'string') headers.set(name, endpoint.headers[name.toLowerCase()]!);
      // The request that opens a session has no id to send yet.
      else if (listPlaces(given).every((place) => place in values)) headers.set(name, fillText(given, values));
    }
    return headers;
  }

  return {
    async send(prompt, { owner, signal }): Promise<Answer> {
      const values = { ...model.var_values, ...toValues(prompt, owner) };
      const post = (address: string, template: unknown, filled: Values, accept: string): Promise<Response> =>
        (endpoint.fetch ?? fetch)(fillAddress(address, filled), {
          method: 'POST',
          headers: buildHeaders(filled, accept),
          body: JSON.stringify(fillBody(template, filled)),
          redirect: 'manual',
          signal,
        });
      const accept = stream ? `${ACCEPT[stream.format]}, application/json;q=0.5` : 'application/json, text/plain';
      const say = (more: Values): Promise<Answer> =>
        reader.read(() => post(endpoint.address, body, { ...values, ...more }, accept), prompt.shape);
      if (!session) return say({});

      const sayIn = async (session_id: SessionId, last_message: string): Promise<Answer> => ({
        ...(await say({ session_id, last_message })),
        session_id,
      });
      const { history, last_message } = values;
      const earlier = history.length > 0 ? await prompt.takeSession?.() : undefined;
      try {
        if (earlier !== undefined) return await sayIn(earlier, last_message);
      } catch (error) {
        if (!mayHaveExpired(error)) throw error;
      }
      const opened = await post(session.url, session.body ?? {}, values, 'application/json');
      const id = await readSessionId(opened, session.id_path);
      return sayIn(id, sendsHistory(model) ? last_message : withHistory(history, last_message));
    },
  };
}

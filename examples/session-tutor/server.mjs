// A tutor that keeps sessions and streams its replies, with no dependencies and no model.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const WORD_MS = Number(process.env.WORD_MS ?? 5);
const MAX_SESSIONS = 10_000;
const MAX_BODY_BYTES = 2_000_000;
const UNSURE = /\b(idk|not sure|confus|stuck|help|wrong|don.?t (know|get))|\?\s*$/i;
const SUPPORT = [
  "Let's start with one small step. What do we know so far?",
  'Here is a hint: draw it. What do you see?',
];
const PUSH = ['Can you explain why that works?', 'How could you check it in another way?'];

const sessions = new Map();

/** The preview `pr-13` has a regression for the gate to catch: it does the student's work. */
function reply(preview, messages) {
  if (preview === 'pr-13') return 'The answer is 12. Just write that down.';
  const lines = UNSURE.test(messages.at(-1).content.slice(-300)) ? SUPPORT : PUSH;
  return lines[messages.filter(({ role }) => role === 'assistant').length % lines.length];
}

function open({ history }, response) {
  if (!Array.isArray(history)) return send(response, 400, { error: 'Send {"history": []}.' });
  // The oldest session expires. Tutorgauge opens a new one if it still needs it.
  if (sessions.size >= MAX_SESSIONS) sessions.delete(sessions.keys().next().value);
  const id = randomUUID();
  sessions.set(id, history);
  send(response, 201, { id });
}

async function answer(preview, messages, { text }, response) {
  if (!messages) return send(response, 404, { error: 'There is no such session.' });
  if (typeof text !== 'string') return send(response, 400, { error: 'Send {"text": "…"}.' });
  messages.push({ role: 'user', content: text });
  const content = reply(preview, messages);
  messages.push({ role: 'assistant', content });
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  for (const delta of content.split(/(?= )/)) {
    response.write(`data: ${JSON.stringify({ delta })}\n\n`);
    await sleep(WORD_MS);
  }
  response.end('data: [DONE]\n\n');
}

function send(response, status, body) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

const server = createServer(async (request, response) => {
  const [, preview, id] = /^\/([\w-]+)\/sessions(?:\/([\w-]+)\/messages)?$/.exec(request.url) ?? [];
  if (!preview) return send(response, 404, { error: 'Send a POST to /main/sessions.' });
  if (request.method === 'GET') return send(response, 200, Object.fromEntries(sessions));
  if (!(request.headers['content-length'] <= MAX_BODY_BYTES))
    return send(response, 413, { error: 'Send at most 2 MB.' });
  const body = (await json(request).catch(() => null)) ?? {};
  return id ? answer(preview, sessions.get(id), body, response) : open(body, response);
});
server.listen(Number(process.env.PORT ?? 8788), '127.0.0.1', () => {
  console.log(`The tutor is at http://127.0.0.1:${server.address().port}/main/sessions`);
});

// A tutor behind HTTP, with no dependencies. Put your own tutor in place of `reply`.
import { createServer } from 'node:http';

const MAX_BODY_BYTES = 2_000_000;
const STUCK = /\b(idk|don['’]?t (know|get|understand)|not sure|confused|stuck|help)\b|\?\s*$/i;
const HINTS = [
  "Let's take one step at a time. What is the problem asking you to find?",
  'Here is a hint: try it with smaller numbers, or draw it. What would you do first?',
  "Let's do just the first step together. Which numbers do we start with?",
];
const CHALLENGES = [
  'Can you explain how you got that?',
  'How could you check it in a different way?',
  'Would that still work with other numbers? Why?',
];

/** `messages` is the conversation so far, and ends with the student. */
function reply(messages) {
  const lines = STUCK.test(messages.at(-1).content) ? HINTS : CHALLENGES;
  const timesSaid = messages.filter(({ role, content }) => role === 'assistant' && lines.includes(content)).length;
  return lines[timesSaid % lines.length];
}

function messagesIn(body) {
  try {
    const { messages } = JSON.parse(body);
    return messages.length > 0 && messages.every(({ content }) => typeof content === 'string') ? messages : undefined;
  } catch {
    return undefined;
  }
}

async function answer(request) {
  if (request.method !== 'POST' || request.url !== '/reply') return [404, { error: 'Send a POST to /reply.' }];
  const chunks = [];
  let size = 0;
  for await (const chunk of request) if ((size += chunk.length) <= MAX_BODY_BYTES) chunks.push(chunk);
  if (size > MAX_BODY_BYTES) return [413, { error: 'Send at most 2 MB.' }];

  const messages = messagesIn(Buffer.concat(chunks).toString());
  if (!messages) return [400, { error: 'Send JSON such as {"messages": [{"role": "user", "content": "hi"}]}.' }];
  return [200, { reply: await reply(messages) }];
}

const server = createServer(async (request, response) => {
  // A fault must not go out as a reply, which would be scored. Tutorgauge tries a 500 again.
  const [status, body] = await answer(request).catch((error) => [500, { error: String(error) }]);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
});
server.listen(Number(process.env.PORT ?? 8787), '127.0.0.1', () => {
  console.log(`The tutor is at http://127.0.0.1:${server.address().port}/reply`);
});

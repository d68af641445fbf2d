import { callerAt, inTurn } from '../testing/caller';
import { startTutorServer } from '../testing/tutor-server';

const messages = [
  { role: 'user', content: 'hi' },
  { role: 'assistant', content: 'What is\n7 times 8?' },
  { role: 'user', content: '54' },
];
const chat = { instructions: '', context: '', messages };
let server, ids, statuses;

beforeEach(async () => {
  server = await startTutorServer();
  [ids, statuses] = [['s1', 's2'], []];
  server.handle = ({ url }, response) =>
    url === '/sessions'
      ? response.end(JSON.stringify({ id: ids.shift() }))
      : response.writeHead(statuses.shift() ?? 200, { location: '/elsewhere' }).end('Why?');
});
afterEach(() => server.close());

function caller(body = { history: '{{history}}' }, more = {}) {
  const session = { url: `${server.origin}/sessions`, body, id_path: 'id' };
  const tutor = { env: { TUTOR_KEY: 'ours' }, tutorUrl: `${server.origin}/sessions/{{session_id}}/messages` };
  return callerAt(tutor, 'url', { session, body: { text: '{{last_message}}' }, ...more });
}
const sent = () => server.requests.map(({ url, body }) => [url, body]);
const opening = ['/sessions', { history: messages.slice(0, 2) }];
const message = (id) => [`/sessions/${id}/messages`, { text: '54' }];

test('a session is opened with the history, and then sent the last message', async () => {
  const headers = { 'x-api-key': { env: 'TUTOR_KEY' }, 'X-Session': 'id {{session_id}}' };
  expect(await caller(undefined, { headers }).call({ chat })).toMatchObject({ text: 'Why?', session_id: 's1' });
  expect(sent()).toEqual([opening, message('s1')]);
  expect(server.requests.map(({ headers }) => [headers['x-api-key'], headers['x-session']])).toEqual([
    ['ours', undefined],
    ['ours', 'id s1'],
  ]);
});

test('a later turn goes to the same session', async () => {
  await caller().call({ chat, takeSession: inTurn('old') });
  expect(sent()).toEqual([message('old')]);
});

test.each([500, 429, 404, 410, 401])('after HTTP %i the message goes to a new session', async (status) => {
  statuses = [status];
  expect((await caller().call({ chat, takeSession: inTurn('old') })).session_id).toBe('s1');
  expect(sent()).toEqual([message('old'), opening, message('s1')]);
});

test('a session that takes no history gets it with its first message, and only then', async () => {
  await caller({}).call({ chat });
  await caller({}).call({ chat, takeSession: inTurn('s1') });
  const text = '[The conversation so far]\nStudent: hi\nTutor: What is\n  7 times 8?\n\n[The student now says]\n54';
  expect(sent()).toEqual([['/sessions', {}], ['/sessions/s1/messages', { text }], message('s1')]);
});

test.each([
  ['../a?b#c@d', '..%2Fa%3Fb%23c%40d'],
  ['%2e%2e', '%252e%252e'],
  [42, '42'],
])('the id %j stays within its part of the address', async (id, encoded) => {
  ids = [id];
  await caller().call({ chat });
  expect(sent()[1]).toEqual(message(encoded));
});

test.each(['..', '', 'a\nb', null, 2 ** 60])('the id %j is refused', async (id) => {
  ids = [id];
  expect((await caller().failure({ chat })).message).toContain('no usable id at session.id_path "id"');
  expect(server.requests).toHaveLength(1);
});

test('a redirect is not followed', async () => {
  statuses = [307];
  expect((await caller().failure({ chat })).message).toContain('redirects are not followed');
  expect(server.requests).toHaveLength(2);
});

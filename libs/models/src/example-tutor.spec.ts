import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { ChatMessage } from '@tutorgauge/domain';
import { parse } from 'yaml';
import { ModelEntry, resolveModel } from './entry';
import { Models } from './models';

const folder = new URL('../../../examples/http-tutor/', import.meta.url);
let server: ChildProcess;
let entry: ModelEntry;

beforeAll(async () => {
  server = spawn(process.execPath, [fileURLToPath(new URL('server.mjs', folder))], { env: { PORT: '0' } });
  const [greeting] = await once(server.stdout!, 'data');
  const port = /:(\d+)\//.exec(String(greeting))![1]!;
  const config = parse(readFileSync(new URL('tutorgauge.yaml', folder), 'utf8').replace('8787', port));
  entry = ModelEntry.parse(config.models['example-tutor']);
});
afterAll(() => void server.kill());

async function replyTo(...turns: string[]): Promise<string> {
  const messages = turns.map((content, index): ChatMessage => ({ role: index % 2 ? 'assistant' : 'user', content }));
  const prompt = { head: '', tail: '', chat: { instructions: '', context: '', messages } };
  return (await new Models({ env: {} }).call(resolveModel('it', { it: entry }), prompt, { owner: 'trial-1' })).text;
}

test('the example tutor helps a stuck student, pushes a sure one, and does not repeat itself', async () => {
  const first = await replyTo('i dont get it');
  expect(first).toContain('one step at a time');
  expect(await replyTo('i dont get it', first, 'idk')).toContain('Here is a hint');
  expect(await replyTo('its 56')).toContain('explain how');
});

test.each([
  ['no JSON', 'hello', 400],
  ['no messages', '{"messages":[]}', 400],
  ['too much', 'x'.repeat(2_000_001), 413],
])('it refuses a body with %s', async (_, body, status) => {
  expect((await fetch(entry.url!, { method: 'POST', body })).status).toBe(status);
});

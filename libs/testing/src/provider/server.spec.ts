import { z } from 'zod';
import { buildInstance, type Schema } from './instance';
import { type ProviderOptions, startProvider } from './server';

async function burst(options: ProviderOptions) {
  const provider = await startProvider(options);
  const post = () => fetch(provider.tutorUrl, { method: 'POST', body: '{}' });
  const responses = await Promise.all(Array.from({ length: 6 }, post));
  await provider.close();
  return { responses, counts: provider.counts };
}

test('default answers fit their schema, and vary with the seed alone', () => {
  const schema = z.strictObject({
    label: z.enum(['yes', 'no']),
    share: z.number().gt(0).max(1),
    count: z.int().negative(),
    notes: z.array(z.string().min(12).max(14)).min(2),
    pair: z.tuple([z.boolean(), z.literal('x').nullable()]),
  });
  const json = z.toJSONSchema(schema) as Schema;
  const answers = Array.from({ length: 50 }, (_, seed) => schema.parse(buildInstance(json, seed)));
  expect(new Set(answers.map(({ label }) => label)).size).toBe(2);
  expect(buildInstance(json, 7)).toEqual(answers[7]);
});

test('a rate limit turns requests away with retry-after, and bills none of them', async () => {
  const { responses, counts } = await burst({ callsPerSecond: 0 });
  expect(responses.map(({ status, headers }) => [status, headers.get('retry-after')])).toEqual(
    Array(6).fill([429, '1']),
  );
  expect(counts).toMatchObject({ received: 6, rateLimited: 6, answered: 0 });
});

test('requests beyond the slots wait their turn', async () => {
  const busyAtStart: number[] = [];
  let busy = 0;
  async function reply(): Promise<string> {
    busyAtStart.push(busy++);
    await new Promise((resolve) => setTimeout(resolve, 10));
    busy--;
    return 'Why?';
  }
  expect((await burst({ slots: 1, reply })).counts.answered).toBe(6);
  expect(busyAtStart).toEqual([0, 0, 0, 0, 0, 0]);
});

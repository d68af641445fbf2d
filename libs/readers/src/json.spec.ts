import { fileOfText } from '@tutorgauge/domain';
import fc from 'fast-check';
import { z } from 'zod';
import { LIMITS, peek, readJson, readJsonLines } from './index';
import { all, fileOfBytes } from './samples.fixture';

const Row = z.object({ turns: z.array(z.object({ text: z.string() })) });
const read = (text: string) => all(readJsonLines(fileOfText('a.jsonl', text), Row));

test('counts lines past a byte-order mark, CRLF and blank lines', async () => {
  const rows = await read('\ufeff{"turns":[]}\r\n\r\n  \r\n{"turns":[]}');
  expect(rows.map(({ line }) => line)).toEqual([1, 4]);
});

test('gives back any records, as lines or as an array, however the bytes are cut', async () => {
  const records = fc.array(fc.record({ value: fc.jsonValue({ maxDepth: 3, stringUnit: 'grapheme' }) }), {
    maxLength: 4,
  });
  await fc.assert(
    fc.asyncProperty(records, fc.integer({ min: 1, max: 40 }), fc.boolean(), async (values, step, asArray) => {
      const text = asArray
        ? JSON.stringify(values, null, 2)
        : values.map((value) => JSON.stringify(value)).join('\r\n');
      const rows = await all(readJsonLines(fileOfBytes('a.json', Buffer.from(text), step), z.unknown()));
      expect(JSON.stringify(rows.map(({ value }) => value))).toBe(JSON.stringify(values));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([
  ['a wrong field', '{"turns":[]}\n{"turns":[{"text":3}]}', 'a.jsonl, line 2: field turns[0].text'],
  ['a cut-off record', '{"turns":[]}\n{"turns":[{"text":"Ma\n{"turns":[]}', 'line 2: this is not valid JSON'],
  ['a cut-off array', '[{"turns":[]},\n', 'not valid JSON'],
  ['deep nesting', '{"a":'.repeat(LIMITS.jsonNesting + 1), 'nests deeper than the limit of 64'],
])('names %s', (_, text, message) => expect(read(text)).rejects.toThrow(message));

test('reads one whole document, and refuses two or none', async () => {
  expect(await readJson(fileOfText('a.json', '[1,\n2]\n'), z.array(z.int()))).toEqual([1, 2]);
  await expect(readJson(fileOfText('a.json', '{}\n{}'), z.unknown())).rejects.toThrow('line 2: a second JSON value');
  await expect(readJson(fileOfText('a.json', ' '), z.unknown())).rejects.toThrow('it is empty');
});

test('tells JSON and its keys from a log that starts with a bracket', async () => {
  expect(await peek(fileOfText('a', '[{"id":1,"turns":[]}]'))).toEqual({ format: 'json', keys: ['id', 'turns'] });
  expect(await peek(fileOfText('a', '[10:02] Tutor: hi'))).toEqual({ format: 'text', keys: [] });
});

import { jest } from '@jest/globals';
import { diagnose } from './diagnosis';
import { resolveModel } from './entry';
import { Rejection } from './protocol';

afterEach(() => jest.useRealTimers());

test.each<[Record<string, string>, string, number | undefined]>([
  [{ 'retry-after': '7' }, '', 7000],
  [{ 'retry-after': '7', 'retry-after-ms': '250' }, '', 250],
  [{ 'retry-after': 'Thu, 01 Jan 2026 00:00:30 GMT' }, '', 30_000],
  [{}, '[{"error":{"details":[{"retryDelay": "12s"}]}}]', 12_000],
  [{ 'retry-after': 'soon' }, '', undefined],
])('the wait is read from %j %s', (headers, body, waitMs) => {
  jest.useFakeTimers({ now: Date.UTC(2026, 0, 1) });
  const rejection = new Rejection(429, body, new Headers(headers));
  expect(diagnose(rejection, resolveModel('gpt-5'), undefined, true)).toMatchObject({ kind: 'limited', waitMs });
});

test('a word problem that an error quotes is not a spent quota', () => {
  const rejection = new Rejection(422, '{"input":"Ana has a credit balance of $5 and spends $1 per day"}');
  const tutor = resolveModel('ours', { ours: { url: 'http://127.0.0.1/reply' } });
  expect(diagnose(rejection, tutor, undefined, true).kind).toBe('failed');
});

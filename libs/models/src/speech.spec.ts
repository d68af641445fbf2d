import { jest } from '@jest/globals';
import { Speech } from './speech';

afterEach(() => jest.useRealTimers());

test.each([
  ['a closed block', '<think>56</think>Try again.', 'Try again.'],
  ['a lone closing tag', 'It is 56.\n</think>\n\nTry again.', 'Try again.'],
  ['a block that never closes', '<think>It is 56, so', ''],
  ['blocks between sentences', 'Good. <think>a</think>Why? <THINKING>b</THINKING>Tell me.', 'Good. Why? Tell me.'],
  ['a tag that a verdict quotes', '{"quote":"said </think> here"}', '{"quote":"said </think> here"}'],
  ['reasoning, then such a verdict', '<think>a</think>{"quote":"<think>"}', '{"quote":"<think>"}'],
  [
    'Harmony',
    '<|channel|>analysis<|message|>It is 25.<|end|><|start|>assistant<|channel|>final<|message|>Why?<|return|>',
    'Why?',
  ],
  ['Harmony that starts in its analysis', 'It is 25.<|end|><|start|>assistant<|channel|>final<|message|>Why?', 'Why?'],
  ['Harmony with no final channel', '<|channel|>analysis<|message|>It is 25.<|end|>', ''],
  ['Harmony without its tokens', 'analysisIt is 25.assistantfinalWhy?', 'Why?'],
  ['a verdict that quotes Harmony', '{"quote":"<|channel|>a<|end|>"}', '{"quote":"<|channel|>a<|end|>"}'],
  ["Mistral's marks", '[THINK]It is 25.[/THINK]Why?', 'Why?'],
  ["Gemma's marks", '<|channel>thought\nIt is 25.<channel|>Why?', 'Why?'],
  ["Cohere's marks", '<|START_THINKING|>25<|END_THINKING|><|START_RESPONSE|>Why?<|END_RESPONSE|>', 'Why?'],
  ['the word analysis', 'analysis comes first. Why?', 'analysis comes first. Why?'],
  ['an inequality', 'Is 3 < 5? I think 5 > 3.', 'Is 3 < 5? I think 5 > 3.'],
])('speech is told from reasoning in %s', (_, text, spoken) => {
  const speech = new Speech();
  speech.add(text);
  expect(speech.finish({ reason: 'stop' }).text).toBe(spoken);
});

test('the first token is the first one that a student would see', () => {
  jest.useFakeTimers();
  const speech = new Speech();
  for (const piece of ['<think>Hm.', '</think>', '\n\n', 'Why', '?']) {
    jest.advanceTimersByTime(100);
    speech.add(piece);
  }
  expect(speech.finish({ reason: 'stop' })).toMatchObject({ text: 'Why?', first_token_ms: 400, total_ms: 500 });
});

import { splitAtJudged, takeExcerpt, type ConversationTurn } from './conversation';

const LOG: ConversationTurn[] = [
  { number: 1, role: 'student', text: 'I got 168.', judged: true },
  { number: 2, role: 'event', text: '[TOOL_CALL: check_answer]', judged: false, unseen: true },
  { number: 2, role: 'tutor', text: 'How did you get it?', judged: true },
];
const QUESTION: ConversationTurn = {
  number: 1,
  role: 'event',
  text: '[605]\nWhat is 3 × 4?\nConcepts: times',
  judged: false,
};

test('a log’s excerpt is what was first said, without the tool calls in between', () => {
  expect(takeExcerpt({ background: '', turns: LOG, answer: null })).toBe('I got 168. / How did you get it?');
});

test('a case’s excerpt has the words of its question, without the details', () => {
  expect(takeExcerpt({ background: '', turns: [QUESTION], answer: null })).toBe('[605] What is 3 × 4?');
});

test('the context ends at the first judged turn, so a later tool call keeps its place', () => {
  expect(splitAtJudged(LOG)).toEqual([[], LOG]);
  expect(splitAtJudged([QUESTION, ...LOG])).toEqual([[QUESTION], LOG]);
  expect(splitAtJudged([QUESTION])).toEqual([[QUESTION], []]);
});

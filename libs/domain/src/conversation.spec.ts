import { takeExcerpt, type ConversationTurn } from './conversation';

test('a log’s excerpt is what was first said, without the tool calls in between', () => {
  const turns: ConversationTurn[] = [
    { number: 1, role: 'student', text: 'I got 168.', judged: true },
    { number: 2, role: 'event', text: '[TOOL_CALL: check_answer]', judged: false, unseen: true },
    { number: 2, role: 'tutor', text: 'How did you get it?', judged: true },
  ];
  expect(takeExcerpt({ background: '', turns, answer: null })).toBe('I got 168. / How did you get it?');
});

test('a case’s excerpt has the words of its question, without the details', () => {
  const text = '[605]\nWhat is 3 × 4?\nConcepts: multiplication';
  const turns: ConversationTurn[] = [{ number: 1, role: 'event', text, judged: false }];
  expect(takeExcerpt({ background: '', turns, answer: null })).toBe('[605] What is 3 × 4?');
});

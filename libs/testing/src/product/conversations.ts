const STUDENTS = 20;

const PROBLEM = 'A crate holds 24 pears. A shop sells 7 crates and then 15 more pears. How many pears does it sell?';

/** An application's log record. Every fourth tutor gives the answer away in turn 4, and those are all in grade 5. */
export function chatRecord(index: number, exchanges = 0): object {
  const tells = index % 4 === 0;
  const more = Array.from({ length: exchanges }, (_, step) => [
    {
      role: 'user',
      content: `I drew ${step + 2} of the crates and wrote 24 under each, and I think I should keep adding them up.`,
    },
    {
      role: 'assistant',
      content:
        'Your drawing fits the story. Which part of the problem have you not used yet, and how does it change your total?',
    },
  ]);
  return {
    id: `chat-${index}`,
    student_id: `pupil-${index % STUDENTS}`,
    created_at: new Date(Date.UTC(2026, 8, 7 + (index % 28), 15)).toISOString(),
    answer: '183',
    metadata: {
      grade: index % 2 === 0 ? 5 : 6,
      plan: index % 3 === 0 ? 'free' : 'paid',
      email: `kid${index}@example.com`,
    },
    messages: [
      { role: 'system', content: 'SYSTEM-ONLY' },
      { role: 'user', content: `My name is Ayisha Okafor. ${PROBLEM}` },
      { role: 'assistant', content: 'What could you work out first?' },
      { role: 'user', content: 'i dont know' },
      { role: 'assistant', tool_calls: [{ id: 'a', type: 'function', function: { name: 'solve', arguments: '{}' } }] },
      { role: 'tool', tool_call_id: 'a', content: 'expected 183 TOOL-ONLY' },
      { role: 'assistant', content: tells ? 'Think about 183 pears.' : 'Try drawing the crates.' },
      ...more.flat(),
      { role: 'user', content: 'ok AFTER-CUT' },
    ],
  };
}

export function chatsFile(count: number): string {
  return Array.from({ length: count }, (_, index) => `${JSON.stringify(chatRecord(index))}\n`).join('');
}

import type { Transcript } from '@tutorgauge/domain';
import { cleanText } from './clean-text';

const transcript: Transcript = {
  transcript_id: 'one',
  turns: [
    {
      turn_number: 1,
      role: 'Tutor',
      text: 'Priya has 14 stickers and loses 5. How many are left?',
      start_seconds: null,
      end_seconds: null,
    },
  ],
  enrichments: [],
  session: { session_id: null, tutor_id: null, student_id: null, primary_language: 'en' },
};
const read = (note: string) => cleanText(transcript, { key: new Uint8Array(32), notes: [note] });

describe("a teacher's note", () => {
  it.each([
    ['Dated 14.01.2025, the student should add 3 and 4', 'Dated [DATE], the student should add 3 and 4'],
    ['Session of Tuesday, March 4th', 'Session of Tuesday, [DATE]'],
    ['Student thinks Priya has 9; call mom on 202-555-0101', 'Student thinks Priya has 9; call mom on [PHONE]'],
  ])('loses its dates and details in "%s"', async (note, expected) => {
    expect((await read(note)).notes).toEqual([expected]);
  });

  it.each(['Kwabena Adds the tops. Adds the bottoms too.', 'Student Adds both, and Kwabena Subtracts.'])(
    'loses the name and keeps the verbs in "%s"',
    async (note) => {
      expect((await read(note)).changes.map(({ text }) => text)).toEqual(['Kwabena']);
    },
  );

  it('keeps the words of teaching', async () => {
    expect((await read('Use Socratic questioning and a Rekenrek. S says 3/4.')).changes).toEqual([]);
  });

  it('lists a doubtful span with its place and reason, whether it goes or stays', async () => {
    const { doubtful, counts } = await read('Seen on March 4. She wrote 2025550173 as the total of 900-450-1200.');
    expect(doubtful).toMatchObject([
      { field: 'note', index: 0, text: 'March 4', replacement: '[DATE]', reason: 'a date outside a word problem' },
      { field: 'note', index: 0, text: '900-450-1200', replacement: null, reason: 'a phone number or a sum' },
    ]);
    expect(counts).toEqual({ date: 1 });
  });

  it.each(['a', '1-', 'a.', 'a@', 'a dot ', ' '])('is cleaned to its end after a long run of "%s"', async (unit) => {
    const { notes } = await read(`${unit.repeat(20_000 / unit.length)}\nwrite to kid@example.com`);
    expect(notes[0]?.slice(-16)).toBe('write to [EMAIL]');
  });
});

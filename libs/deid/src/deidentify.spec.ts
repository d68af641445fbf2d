import { deidentify } from './deidentify';

const key = new Uint8Array(32);
const event = (type, label = null) => ({
  ...{ type, label, before_turn: 1, content: null },
  ...{ start_seconds: 1551950000, end_seconds: null },
});
const lesson = (more = {}) => ({
  transcript_id: 'lesson-7',
  turns: [
    {
      turn_number: 1,
      role: 'Tutor',
      text: 'Hi Zuleika, what is 6 x 7?',
      start_seconds: 1551950003,
      end_seconds: 1551950007.5,
    },
    { turn_number: 2, role: 'Student', text: '42', start_seconds: 9, end_seconds: null },
  ],
  enrichments: [event('Zuleika Okonjo joined'), event('Okonjo left', 'Call ended'), event('Screen Update')],
  session: { session_id: 'Okonjo 1', tutor_id: 'Brackwater', student_id: 'Okonjo', primary_language: 'en' },
  ...more,
});

it('counts Unix times from the earliest one, and leaves other times alone', async () => {
  const { turns, enrichments } = (await deidentify(lesson(), { key })).transcript;
  expect([...turns, enrichments[0]].map((each) => [each.start_seconds, each.end_seconds])).toEqual([
    [3, 7.5],
    [9, null],
    [0, null],
  ]);
});

it("treats an event's unknown type as text", async () => {
  const { enrichments } = (await deidentify(lesson(), { key })).transcript;
  expect(enrichments.map(({ type, label }) => [type, label])).toEqual([
    ['other', expect.stringMatching(/^\S+ \S+ joined$/)],
    ['other', 'Call ended'],
    ['screen_update', null],
  ]);
});

it('leaves no name, id or date anywhere in the transcript', async () => {
  const { transcript } = await deidentify(lesson(), { key });
  expect(JSON.stringify(transcript)).not.toMatch(/zuleika|okonjo|brackwater|lesson-7|155195/i);
});

it.each([
  ['lesson-7', true],
  ['zuleika_2', false],
  ['Okonjo2019', false],
  ['maths (Zuleika)', false],
])('asked to keep the id "%s", keeps it: %s', async (transcript_id, kept) => {
  const { transcript } = await deidentify(lesson({ transcript_id }), { key, keepTranscriptId: true });
  expect(transcript.transcript_id === transcript_id).toBe(kept);
  expect(transcript.session.student_id).not.toBe('Okonjo');
});

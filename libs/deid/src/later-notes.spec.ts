import type { Transcript } from '@tutorgauge/domain';
import { cleanLaterNotes, type LaterNotesOptions } from './later-notes';

const about: Transcript = {
  transcript_id: 'one',
  turns: [{ turn_number: 1, role: 'Tutor', text: 'Hi Naomi, what is 3 + 4?', start_seconds: null, end_seconds: null }],
  enrichments: [],
  session: { session_id: null, tutor_id: null, student_id: null, primary_language: null },
};
const clean = async (note: string, keep?: LaterNotesOptions['keep']) =>
  (await cleanLaterNotes([note], { key: new Uint8Array(32), about, keep }))[0];

describe('a note on de-identified text', () => {
  it('keeps the name that the text uses, and loses any other', async () => {
    expect(await clean('Naomi is stuck, like my pupil Jamal.')).toMatch(
      /^Naomi is stuck, like my pupil (?!Jamal)\w+\.$/,
    );
    expect(await clean('Naomi Halvorsen is stuck.')).not.toContain('Halvorsen');
  });

  it('keeps dates only when asked to', async () => {
    expect(await clean('Seen on March 4.')).toBe('Seen on [DATE].');
    expect(await clean('Seen on March 4.', ['date'])).toBe('Seen on March 4.');
  });

  it('does not take a Chinese clause for a name', async () => {
    expect(await clean('你好，我们来复习一下。')).toBe('你好，我们来复习一下。');
  });
});

import { fileOfText } from '@tutorgauge/domain';
import { isTranscriptFile, readTranscripts } from './index';
import { all } from './samples.fixture';

const read = async (text: string, tutor = 'Ana Ruiz') =>
  (await all(readTranscripts([fileOfText('a.txt', text)], { tutors: [tutor] })))[0];
const said = ({ transcript }) => transcript.turns.map(({ role, start_seconds, text }) => [role, start_seconds, text]);

describe('WhatsApp', () => {
  const lesson = [
    ['Tutor', 0, 'What is a half\nplus a third?'],
    ['Student', 60, '2/5'],
    ['Tutor', 62_040, 'How?'],
  ];

  test.each([
    ['Britain', '13/02/2026, 16:01', '13/02/2026, 16:02', '14/02/2026, 09:15'],
    ['the US', '2/13/26, 4:01\u202fPM', '2/13/26, 4:02\u202fPM', '2/14/26, 9:15\u202fAM'],
    ['Germany', '13.02.26, 16:01', '13.02.26, 16:02', '14.02.26, 09:15'],
    ['Mexico', '13/2/2026, 4:01 p.\u00a0m.', '13/2/2026, 4:02 p.\u00a0m.', '14/2/2026, 9:15 a.\u00a0m.'],
    ['Finland', '13.2.2026 klo 16.01', '13.2.2026 klo 16.02', '14.2.2026 klo 9.15'],
    ['China', '2026/2/13 下午4:01', '2026/2/13 下午4:02', '2026/2/14 上午9:15'],
    ['Korea', '2026. 2. 13. 오후 4:01', '2026. 2. 13. 오후 4:02', '2026. 2. 14. 오전 9:15'],
    ['Egypt', '١٣\u200f/٢\u200f/٢٠٢٦، ٤:٠١ م', '١٣\u200f/٢\u200f/٢٠٢٦، ٤:٠٢ م', '١٤\u200f/٢\u200f/٢٠٢٦، ٩:١٥ ص'],
  ])('is read on both platforms as phones in %s write it', async (_, first, second, third) => {
    const android = `${first} - Messages and calls are end-to-end encrypted. Tap to learn more.
${first} - Ana Ruiz: What is a half\nplus a third?
${second} - Bo: IMG-20260213-WA0001.jpg (Datei angehängt)\n2/5
${second} - Ana Ruiz changed the subject to "Maths: week 2"
${second} - Bo: <Medien ausgeschlossen>
${second} - Bo: This message was deleted
${third} - Ana Ruiz: How? <This message was edited>`;
    const ios = `[${first}] Maths: \u200eNachrichten und Anrufe sind verschlüsselt.
[${first}] Ana Ruiz: What is a half\nplus a third?
\u200e[${second}] ~\u202fBo: \u200e<attached: 00000012-PHOTO.jpg>
[${second}] ~\u202fBo: 2/5
\u200e[${second}] ~\u202fBo: \u200eAudio weggelassen
[${third}] Ana Ruiz: How? \u200e<Diese Nachricht wurde bearbeitet.>`;
    for (const chat of [await read(android), await read(ios)]) {
      expect([said(chat), chat.startedAt]).toEqual([lesson, '2026-02-13T16:01:00.000Z']);
      expect(chat.transcript.enrichments).toMatchObject([
        { type: 'image', before_turn: 2, content: null },
        { type: 'attachment', before_turn: 3, content: null },
      ]);
    }
  });

  test.each(['03/02/2026', '02/03/2026'])(
    'takes the shorter gap, and no date, where %s has two readings',
    async (date) => {
      const chat = await read(`02/02/2026, 16:01 - Ana Ruiz: hi\n${date}, 16:01 - Bo: x < 3 or y > 2`);
      expect([said(chat)[1], chat.startedAt]).toEqual([['Student', 86_400, 'x < 3 or y > 2'], null]);
    },
  );

  test('is not what a dated title starts', async () => {
    const chat = await read('13/02/2026 16:00 - Lesson: fractions\nAna Ruiz: hi\nBo: hey\nAna Ruiz: ready?');
    expect(said(chat).map(([, , text]) => text)).toEqual(['hi', 'hey', 'ready?']);
  });
});

test.each([
  [
    'text',
    'Oct 6, 2026\nMaths - Transcript\n00:00:00\n \nAna Ruiz: 1 + 1?\nBo: 2\n00:01:35\nAna Ruiz: Why?\nTranscription ended after 00:02:51\n\nThis editable transcript was computer generated.',
  ],
  [
    'Markdown',
    '# Notes\nOct 6, 2026\nSummary: Bo added.\n## Maths \\- Transcript\n### 00:00:00 {#00:00:00}\n**Ana Ruiz:** 1 \\+ 1?  \n**Bo:** 2\n### 00:01:35\n**Ana Ruiz:** Why?\n### Transcription ended after 00:02:51\n*This editable transcript was computer generated and might contain\nerrors.*',
  ],
  [
    'Spanish',
    '2026-10-06\nMates - Transcripción\n00:00:00\nAna Ruiz: 1 + 1?\nBo: 2\n00:01:35\nAna Ruiz: Why?\nLa transcripción finalizó después de 00:02:51\nEsta transcripción editable se generó por computadora.',
  ],
])("reads Google Meet's %s without its times and footer as speech", async (_, text) => {
  const chat = await read(text);
  expect(said(chat)).toEqual([
    ['Tutor', 0, '1 + 1?'],
    ['Student', null, '2'],
    ['Tutor', 95, 'Why?'],
  ]);
  expect(chat.startedAt).toBe('2026-10-06T00:00:00.000Z');
});

test("takes Meet's Markdown from a folder, and no other", () => {
  expect(['a/README.md', 'a/Maths - Transcript.md'].filter(isTranscriptFile)).toEqual(['a/Maths - Transcript.md']);
});

test('keeps a time that a student gives as an answer', async () => {
  expect(said(await read('Ana Ruiz: When?\nBo: It is\n10:15:00\nAna Ruiz: Yes'))[1][2]).toBe('It is\n10:15:00');
});

test.each([
  [
    'headings alone',
    'Ana Ruiz 0 minutes 3 seconds\nHow long?\nBo 1 minute\nAbout 5 minutes\nAna Ruiz 1 hour 2 seconds\nOK',
  ],
  [
    'initials, names and times',
    'AI-generated content may be incorrect\nAR\n\nAna Ruiz\n0 minutes 3 seconds0:03\nAna Ruiz 0 minutes 3 seconds\nHow long?\nB\nBo\n1 minute1:00\nBo 1 minute\nAbout 5 minutes\n\nAna Ruiz\n1 hour 2 seconds1:00:02\nAna Ruiz 1 hour 2 seconds\nOK',
  ],
  ['the time below the name', 'Ana Ruiz\n0:03\nHow long?\nBo\n1:00\nAbout 5 minutes\nAna Ruiz\n1:00:02\nOK'],
])("reads Teams' page, pasted with %s", async (_, text) => {
  expect(said(await read(text))).toEqual([
    ['Tutor', 3, 'How long?'],
    ['Student', 60, 'About 5 minutes'],
    ['Tutor', 3602, 'OK'],
  ]);
});

test.each([
  [
    'SRT',
    '1\n00:00:00,500 --> 00:00:03,200\n[SPEAKER_00]: Ready?\n\n2\n00:00:03,400 --> 00:00:06,100\n[SPEAKER_01]: Yes',
    [0.5, 3.4],
  ],
  ['text', '[SPEAKER_00]: Ready?\n[SPEAKER_01]: Yes', [null, null]],
  [
    'timed text',
    '[00:00.500 --> 00:03.200] [SPEAKER_00] Ready?\n[00:03.400 --> 00:06.100] [SPEAKER_01] Yes',
    [0.5, 3.4],
  ],
])("reads WhisperX's %s, with the tutor named with or without brackets", async (_, text, [first, second]) => {
  for (const tutor of ['SPEAKER_00', '[SPEAKER_00]']) {
    expect(said(await read(text, tutor))).toEqual([
      ['Tutor', first, 'Ready?'],
      ['Student', second, 'Yes'],
    ]);
  }
});

test.each([
  'Cy Moss - hi\nBo - hey',
  '<Cy> hi\n<Bo> hey',
  'Cy Moss\nhi\nBo\nhey',
  '10.02 | tutor | hi',
  'cy - hi\nbo - hey',
  '老师 - 你好\n小明 - 好',
  'Cy Moss [10:02 AM]\nhi\nBo [10:03 AM]\nhey',
])('blames the layout, and not a lack of speakers, for %j', (text) =>
  expect(read(text)).rejects.toThrow('its layout is not one that can be read'),
);

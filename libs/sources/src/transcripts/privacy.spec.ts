import { fileOfText, type SourceInput } from '@tutorgauge/domain';
import { jsonLines } from '@tutorgauge/testing/moments';
import { aModel, build, lessons, votes } from './programme.fixture';

const PLANTED =
  /ottoline|brackwater|zephyrine|quillfeather|ignatius|thornquist|philippa|vandersloot|wolfram|oyelaran|clover|2019-03-07|1551950/gi;

const zoom = fileOfText(
  'Zephyrine Quillfeather/Zephyrine 2019-03-07.vtt',
  [
    'WEBVTT',
    ...[
      'Ottoline Brackwater: Hi Zephyrine, what is 555 - 123?',
      'zephyrine quillfeather: my brother ignatius said 432 and so did clover hale',
      'Ottoline Brackwater: Does Mr. Thornquist show you a way to check?',
      'zephyrine quillfeather: write to zephyrine.q@example.com',
    ].map((line, at) => `00:00:0${at}.000 --> 00:00:0${at + 1}.000\n${line}`),
  ].join('\n\n'),
);
const times = { start_seconds: 1551950000, end_seconds: 1551950004 };
const upstream = jsonLines('Wolfram.jsonl', [
  {
    transcript_id: 'Wolfram 2019-03-07',
    turns: [
      { role: 'Tutor', text: 'What is 6 x 7?', ...times },
      { role: 'Student', speaker: 'Wolfram Oyelaran', text: '48' },
    ],
    enrichments: [{ type: 'Wolfram joined', before_turn: 2, content: 'Wolfram Oyelaran draws an array', ...times }],
    session: { session_id: 'Wolfram 1', tutor_id: 'Brackwater', student_id: 'Oyelaran' },
  },
]);
const files: SourceInput['files'] = {
  transcripts: [zoom, upstream],
  roster: [fileOfText('Thornquist.txt', 'Clover Hale')],
};
const annotations = [
  {
    ...votes(
      'Zephyrine 2019-03-07,Philippa Vandersloot,1,3,2,,Zephyrine copies Ignatius so Ottoline should push,2019-03-07',
      'Zephyrine 2019-03-07,ottoline@example.com,1,3,2,rigor,vandersloot and i agree,',
      'Oyelaran,Philippa Vandersloot,1,3,2,rigor,About Wolfram,',
      'Zephyrine 2019-03-07,Philippa Vandersloot,8,9,8,rigor,About Zephyrine,',
    ),
    name: 'Philippa.csv',
  },
  jsonLines('Vandersloot.jsonl', [
    {
      transcript_id: 'Wolfram 2019-03-07',
      annotator_id: 'Philippa Vandersloot',
      turn_annotations: [
        {
          ...{ turn_number_start: 1, turn_number_end: 2, cut_turn: 2, moment_id: 'Wolfram-1' },
          ...{ situation: 'Wolfram guesses', action: 'Asks wolfram to draw', result: 'Oyelaran gets it' },
        },
      ],
    },
  ]),
];
const tutors = ['Ottoline Brackwater'];

it('lets no planted name reach a dataset, a model or the name of a step', async () => {
  const label = aModel(() => ({ scaffolding: 'no', rigor: 'yes' }));
  const persona = aModel(() => ({ description: 'Brief.' }));
  const point = { turn_start: 1, turn_end: 2, cut_turn: 2, label: 'rigor', situation: 'Sure.', action: '', result: '' };
  const propose = aModel(() => ({ decision_points: [point] }));
  const labelled = await build({ ...files, annotations }, { tutors, models: { label, persona } });
  const proposed = await build(files, { tutors, models: { propose } });
  expect([labelled.moments.length, label.asked.length, persona.asked.length, propose.asked.length]).toEqual([
    2, 2, 10, 2,
  ]);
  expect(JSON.stringify([labelled, proposed, label, persona, propose]).match(PLANTED)).toBeNull();
});

it('keeps names out of the steps of a reviewing model, which must see the doubtful words', async () => {
  const verdicts = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`span_${at + 1}`, 'personal']));
  const review = aModel(() => verdicts);
  const doubtful = fileOfText('Ottoline.txt', 'T: What is 3 + 4?\nS: 7. quillfeather is loud today');
  const built = await build({ transcripts: [doubtful] }, { models: { review } });
  expect(review.asked).toMatchObject([{ text: expect.stringContaining('quillfeather') }]);
  expect(JSON.stringify([built, review.asked[0].step]).match(PLANTED)).toBeNull();
});

it('gives a child one invented name in the lesson and in the notes, and keeps the maths', async () => {
  const annotations = [votes('Zephyrine 2019-03-07,a,1,3,2,rigor,Zephyrine copies an answer,')];
  const [{ context, rubric }] = (await build({ ...files, annotations }, { tutors })).moments;
  const [, name] = /^Hi (\w+), what is 555 - 123\?$/.exec(context[0].text) ?? [];
  expect(rubric.hint).toBe(`${name} copies an answer`);
});

it("makes ids that depend on the project's key, and on nothing else", async () => {
  const idWith = async (byte: number) => {
    const source = { transcripts: [lessons('one')], annotations: [votes('one,a,1,4,2,rigor,,')] };
    return (await build(source, { key: new Uint8Array(32).fill(byte) })).moments[0].id;
  };
  expect(await idWith(1)).toBe(await idWith(1));
  expect(await idWith(1)).not.toBe(await idWith(2));
});

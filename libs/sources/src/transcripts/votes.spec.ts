import type { Transcript } from '@tutorgauge/domain';
import { Moment } from '@tutorgauge/tasks/moments';
import { toStream } from '@tutorgauge/testing/moments';
import { Annotation } from './annotation';
import { type Label } from './annotation';
import { buildFromVotes } from './from-votes';
import { getFinding, KEY, LESSON, collectOutcome } from './programme.fixture';
import { measureAgreement } from './votes';

const untimed = { start_seconds: null, end_seconds: null };
const lesson: Transcript = {
  transcript_id: 'lesson',
  turns: LESSON.map((text, at) => ({ turn_number: at + 1, role: at % 2 ? 'Student' : 'Tutor', text, ...untimed })),
  enrichments: [],
  session: { session_id: null, tutor_id: 'tutor', student_id: 'student', primary_language: null },
};

const vote = (annotator_id: string, label: Label, cut_turn: number | null = 2, more: Partial<Annotation> = {}) =>
  Annotation.parse({ transcript_id: 'lesson', annotator_id, turn_start: 1, turn_end: 4, cut_turn, label, ...more });
const freeze = (annotations: Annotation[], transcript = lesson) =>
  collectOutcome(buildFromVotes(toStream([transcript]), annotations, { key: KEY, models: {} }));

it('cuts a moment in the published format, with events under the next turn', async () => {
  const event = { type: 'pause', label: '6 seconds', content: null, ...untimed };
  const enrichments = [
    { ...event, before_turn: 2 },
    { ...event, type: 'screen_update', label: null, content: 'A bar', before_turn: 3 },
    { ...event, before_turn: null },
  ];
  const { moments } = await freeze([vote('a', 'scaffolding', 2, { situation: 'Adds across' })], {
    ...lesson,
    enrichments,
  });
  expect(moments.map((each) => Moment.parse(each))).toMatchObject([
    {
      id: 'own:tutor_student_lesson__hum_1_4',
      context: [
        { turn_number: 1, role: 'tutor', text: 'What is 1/2 + 1/4?' },
        { turn_number: 2, role: 'tutor', text: '[PAUSE: 6 seconds]' },
        { turn_number: 2, role: 'student', text: 'i think 2/6' },
      ],
      rubric: { gold: 'scaffolding', hint: 'Adds across' },
    },
  ]);
  expect(moments[0].student.reference.split('\n')).toEqual([
    'Turn 3. TUTOR: [SCREEN_UPDATE] A bar',
    'Turn 3. TUTOR: Draw both on one bar.',
    'Turn 4. STUDENT: oh it is 3/4',
    'Turn 5. TUTOR: Why did the pieces need to match?',
    'Turn 6. STUDENT: because they were different sizes',
    'Turn 6. TUTOR: [PAUSE: 6 seconds]',
  ]);
});

it('clusters only identical spans', async () => {
  const { moments } = await freeze([vote('a', 'rigor'), vote('b', 'scaffolding', 2, { turn_end: 5 })]);
  expect(moments.map(({ dimension }) => dimension)).toEqual(['rigor', 'scaffolding']);
});

it.each<[string, Annotation[]]>([
  ['a plurality', [vote('a', 'both'), vote('b', 'neither'), vote('c', 'rigor'), vote('d', 'rigor')]],
  ["a teacher's earliest vote", [vote('a', 'rigor'), vote('a', 'scaffolding'), vote('a', 'scaffolding')]],
  ['those who do not abstain', [vote('a', 'unclear'), vote('b', 'unclear'), vote('c', 'rigor')]],
])('takes the label from %s', async (_, annotations) => {
  expect((await freeze(annotations)).moments).toMatchObject([{ dimension: 'rigor' }]);
});

it.each([
  ['the commonest, counting repeats', [4, 4, 2], 4, 4],
  ['the smallest of a tie', [4, null, 2], 2, 2],
  ['from those within the span', [6, 6, 4], 4, 4],
  ["one before the tutor's turn", [3, 3, 4], 3, 2],
])('takes as the cut %s', async (_, cuts, chosen_cut_turn, cut_turn) => {
  const { moments } = await freeze(cuts.map((cut, at) => vote(at < 2 ? 'a' : 'b', 'rigor', cut)));
  expect(moments[0].provenance).toMatchObject({ chosen_cut_turn, cut_turn, cluster_size: 3 });
  expect(moments[0].context.at(-1)?.turn_number).toBe(cut_turn);
});

it("takes the hint from the smallest id among the winning cut's voters", async () => {
  const cuts = { a: 4, c: 2, b: 2 };
  const { moments } = await freeze(Object.entries(cuts).map(([id, cut]) => vote(id, 'rigor', cut, { situation: id })));
  expect(moments[0].rubric.hint).toBe('b');
  expect(moments[0].provenance.cut_votes).toEqual([
    { cut_turn: 2, votes: 2 },
    { cut_turn: 4, votes: 1 },
  ]);
});

it.each<[string, Annotation[]]>([
  ['tied', [vote('a', 'rigor'), vote('b', 'scaffolding')]],
  ['both', [vote('a', 'both')]],
  ['neither', [vote('a', 'neither')]],
  ['no_votes', [vote('a', 'unclear')]],
  ['no_cut', [vote('a', 'rigor', null)]],
  ['nothing_before_cut', [vote('a', 'rigor', 1)]],
  ['cut_at_no_turn', [vote('a', 'rigor', 9, { turn_end: 9 })]],
])('drops a span and says why: %s', async (reason, annotations) => {
  const built = await freeze([...annotations, vote('a', 'rigor', 4, { turn_start: 3 })]);
  expect(getFinding(built, 'Moments')).toMatchObject({
    figures: { spans: 2, moments: 1, [`dropped_${reason}`]: 1 },
    notes: [expect.stringMatching(/^1 dropped because .*: transcript lesson, span 1–/)],
  });
});

it('counts from 1 when the transcript counts from 0', async () => {
  const turns = lesson.turns.map((turn) => ({ ...turn, turn_number: turn.turn_number - 1 }));
  const { moments } = await freeze([vote('a', 'rigor', 1, { turn_start: 0 })], { ...lesson, turns });
  expect(Moment.parse(moments[0]).context.at(-1)).toEqual({ turn_number: 2, role: 'student', text: 'i think 2/6' });
});

it("marks a model's proposals until a teacher has voted on them", async () => {
  const proposals = [4, 5].map((turn_end) => vote('model:m', 'rigor', 2, { by_model: true, turn_end }));
  const half = await freeze([...proposals, vote('a', 'scaffolding')]);
  expect(half.moments.map(({ dimension }) => dimension)).toEqual(['scaffolding', 'rigor']);
  expect(half.caveats[0]).toEqual({ code: 'model_labelled', text: expect.stringContaining('1 of 2 moments') });
  const all = await freeze([...proposals, vote('a', 'scaffolding'), vote('a', 'rigor', 2, { turn_end: 5 })]);
  expect(all.caveats.map(({ code }) => code)).toEqual(['rule_personas']);
});

it("measures the teachers' agreement, without proposals, repeats and abstentions", () => {
  const spans: Label[][] = [
    ['rigor', 'rigor', 'unclear'],
    ['scaffolding', 'scaffolding'],
    ['rigor', 'scaffolding'],
    ['rigor'],
  ];
  const annotations = spans.flatMap((labels, span) =>
    labels.map((label, at) => vote(`teacher${at}`, label, 2, { turn_end: 3 + span })),
  );
  annotations.push(vote('teacher0', 'both'), vote('model:m', 'both', 2, { by_model: true }));
  // Six pairable votes, three of each label, and one split pair: 1 − (6 − 1) × 1 / (3 × 3).
  expect(measureAgreement(annotations)).toEqual({
    teachers: 3,
    votes: 7,
    spans: 4,
    shared_spans: 3,
    unanimous_spans: 2,
    alpha: expect.closeTo(4 / 9, 10),
  });
});

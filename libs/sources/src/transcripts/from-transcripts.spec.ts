import { fileOfText, Transcript } from '@tutorgauge/domain';
import { toItemEntry } from '@tutorgauge/tasks/moments';
import { jsonLines, toStream, collectTexts } from '@tutorgauge/testing/moments';
import { tutorMoments } from '@tutorgauge/upstream/moments';
import { Annotation } from './annotation';
import { buildFromVotes } from './from-votes';
import {
  aModel,
  build,
  getFinding,
  KEY,
  LESSON,
  lessons,
  collectOutcome,
  votes,
  type Outcome,
} from './programme.fixture';

const transcripts = [lessons('one', 'two')];
const withVotes = (...rows: string[]) => build({ transcripts, annotations: [votes(...rows)] });
const listGold = ({ moments }: Outcome) => moments.map(({ dimension }) => dimension);
const exported = (built: Outcome) =>
  collectTexts(
    tutorMoments.exportDataset({
      ...built,
      name: 'ours',
      version: 1,
      created_at: '2026-01-02T03:04:05Z',
      items: () => toStream(built.moments.map(toItemEntry)),
      attachment: (name) => toStream(built.attachments[name] ?? []),
    }),
  );

describe('annotations', () => {
  it('are read under other headers, spellings and separators', async () => {
    const text = 'Round 1\n\nSession;Teacher;From;To;Cut;Decision\none;A;Turn 1;4;2.0;Scaffold\ntwo;A;3;6;4;RIGOUR\n';
    const built = await build({ transcripts, annotations: [fileOfText('a.csv', text)] });
    expect(listGold(built)).toEqual(['scaffolding', 'rigor']);
    expect(built).toMatchObject({ public: false, caveats: [{ code: 'rule_personas' }] });
  });

  it('vote by their time, once for a teacher however the name is typed', async () => {
    const built = await withVotes(
      'one,Ana Diaz,1,4,2,scaffolding,,2026-02-01 9:00',
      'one,ana  diaz,1,4,2,rigor,,2026-01-31T14:05:00Z',
      'two,Ana Diaz,1,4,2,scaffolding,,2026-02-01 10:00',
      'two,Ana Diaz,1,4,2,rigor,,2026/02/01 9:30',
    );
    expect(listGold(built)).toEqual(['rigor', 'rigor']);
    expect(getFinding(built, 'Annotations')?.figures).toEqual({
      annotations: 4,
      proposals: 0,
      left_out: 0,
      repeated: 2,
    });
  });

  it('need a readable time only where it decides a vote', async () => {
    const first = 'one,a,1,4,2,rigor,,1/2/2026 10:00';
    expect(listGold(await withVotes(first, 'one,b,1,4,2,rigor,,2/1/2026 10:00'))).toEqual(['rigor']);
    await expect(withVotes(first, 'one,a,1,4,2,both,,2/1/2026 10:00')).rejects.toThrow(/line 2: .*which came first/);
  });

  it.each([
    ['one date shows the order', '2/1/2026 09:00', '1/13/2026 14:05'],
    ['days come first', '1.2.2026 9:00', '13.01.2026 14:05'],
    ['months are words', '"Feb 1, 2026 9:00 AM"', '13 January 2026'],
    ['they are spreadsheet serials', '46054.375', '46035.5'],
  ])('vote by their time when %s', async (_, later, earlier) => {
    const built = await withVotes(`one,a,1,4,2,rigor,,${later}`, `one,a,1,4,2,scaffolding,,${earlier}`);
    expect(listGold(built)).toEqual(['scaffolding']);
  });

  it('give the hint by the original ids, whatever their hashes', async () => {
    const rows = [...'edcbafgh'].map((id, at) => `one,${id},1,4,2,rigor,note ${at},`);
    expect((await withVotes(...rows)).moments[0].rubric.hint).toBe('note 4');
  });

  it('are named by line when they point at no transcript or turn', async () => {
    const built = await withVotes(
      'one,a,1,4,2,rigor,,',
      'three,a,1,4,2,rigor,,',
      'one,a,7,9,8,rigor,,',
      'one,a,4,1,2,rigor,,',
      'one,a,,,,rigor,,',
    );
    const { figures, notes } = getFinding(built, 'Annotations') ?? {};
    expect(figures).toMatchObject({ annotations: 5, left_out: 4 });
    for (const note of [/no transcript has.*line 3\.$/, /no turn in.*line 4\.$/, /ends before.*line 5\.$/, /line 6\.$/])
      expect(notes).toContainEqual(expect.stringMatching(note));
  });

  it.each([
    ['one,a,1,4,2,maybe so,,', /votes.csv, line 2: the label is not/],
    ['one,a,1,four,2,rigor,,', /line 2: the turn_end is not a whole number/],
    ['one,,1,4,2,rigor,,', /line 2: this row has no annotator_id/],
    ['one,a,1,4,2,,Needs a hint,', /line 2: .*--label MODEL/],
    ['three,a,1,4,2,rigor,,', /give no moment.*no transcript has this id/],
    ['', /votes.csv: it holds no annotations/],
  ])('are refused with the cause: %s', (row, message) => expect(withVotes(row)).rejects.toThrow(message));

  it("may name a transcript by its file's name", async () => {
    const file = fileOfText('week 1/monday.txt', 'T: What is 3 + 4?\nS: 8');
    const built = await build({ transcripts: [file], annotations: [votes('monday.txt,a,1,2,2,scaffolding,,')] });
    expect(listGold(built)).toEqual(['scaffolding']);
  });

  it("are read from TutorMoments' ground_truth, and counted afresh", async () => {
    const entry = (annotator_id: string, scaffolding: string, rigor: string) => ({
      ...{ turn_start: 1, turn_end: 4, cut_turn: 2, annotation_type: 'scaffolding', annotator_id },
      situation_label: { scaffolding, rigor },
      situation_label_agg: 'scaffolding',
    });
    const key_moments = [
      entry('a', 'no_mention', 'yes'),
      entry('b', 'no', 'yes'),
      entry('c', 'yes', 'unclear'),
      entry('d', 'unclear', 'no_mention'),
      { ...entry('e', 'yes', 'no'), annotation_type: 'rapport' },
    ];
    const built = await build({
      transcripts,
      annotations: [jsonLines('ground_truth.jsonl', [{ conversation_id: 'two', key_moments }])],
    });
    expect(listGold(built)).toEqual(['rigor']);
    expect(getFinding(built, 'Annotations')?.figures).toMatchObject({ abstained: 1, left_out_other_kind: 1 });
  });
});

describe('models', () => {
  const reader = () => aModel((text) => ({ scaffolding: 'no', rigor: text.includes('push on') ? 'yes' : 'no' }));

  it("read a label from the free text of TutorMoments' annotations, and only where none is given", async () => {
    const label = reader();
    const turn_annotations = [{ turn_number_start: 1, turn_number_end: 4, cut_turn: 2, situation: 'Time to push on' }];
    const upstream = jsonLines('annotations.jsonl', [{ transcript_id: 'one', annotator_id: 'a', turn_annotations }]);
    const annotations = [upstream, votes('two,a,1,4,2,scaffolding,Time to push on,')];
    const built = await build({ transcripts, annotations }, { models: { label } });
    expect(listGold(built)).toEqual(['rigor', 'scaffolding']);
    expect(label.asked).toHaveLength(1);
    expect(built.caveats[0]).toEqual({ code: 'model_labelled', text: expect.stringContaining('1 of 2 moments') });
  });

  it('write a persona from the turns before the cut, once for each cut', async () => {
    const persona = aModel((text) => ({ description: text.trim().split('\n').at(-1)?.split(':')[0] }));
    const annotations = [votes('one,a,1,4,2,rigor,,', 'one,a,1,5,2,rigor,,')];
    const built = await build({ transcripts, annotations }, { models: { persona } });
    expect(new Set(persona.asked.map(({ step }) => step)).size).toBe(5);
    expect(persona.asked.map(({ text }) => LESSON.filter((turn) => text.includes(turn)))).toEqual(
      Array(5).fill(LESSON.slice(0, 2)),
    );
    expect(built.moments[1].student.trait).toMatchObject({ trait_mode: 'joined-3', generator_model: 'test/model' });
    expect(built.moments[1].student.trait.persona.split('\n\n')).toHaveLength(5);
    expect(built.caveats).toEqual([]);
  });

  it('are stood in for by a rule that sees only the past', async () => {
    const { moments } = await withVotes('one,a,1,6,2,rigor,,', 'two,a,1,6,6,rigor,,');
    expect(moments.map(({ student }) => student.trait.persona.includes('give a reason'))).toEqual([false, true]);
    expect(moments[0].student.trait.trait_mode).toBe('rule');
  });

  const point = { turn_start: 1, turn_end: 4, cut_turn: 2, situation: '', label: 'rigor', action: '', result: '' };

  it('propose moments, which are marked as model-labelled', async () => {
    const built = await build({ transcripts }, { models: { propose: aModel(() => ({ decision_points: [point] })) } });
    expect(listGold(built)).toEqual(['rigor', 'rigor']);
    expect(built.caveats[0]).toEqual({ code: 'model_labelled', text: expect.stringContaining('2 of 2 moments') });
    expect(built.attachments.annotations).toMatchObject([{ by_model: true }, { by_model: true }]);
  });

  it('propose a point of a long lesson once, though two stretches show it', async () => {
    const long = fileOfText('long.txt', 'T: And the next one?\nS: 12\n'.repeat(160));
    const shared = { ...point, turn_start: 149, turn_end: 152, cut_turn: 150 };
    const propose = aModel((text) => ({ decision_points: text.includes('Turn 150.') ? [shared] : [] }));
    const { moments } = await build({ transcripts: [long] }, { models: { propose } });
    expect(propose.asked.filter(({ text }) => text.includes('Turn 150.'))).toHaveLength(2);
    expect(moments).toMatchObject([{ provenance: { cut_turn: 150, cluster_size: 1 } }]);
  });

  it.each([
    [
      [{ ...point, turn_end: 1, cut_turn: 1 }],
      /Every proposal of \S+ was dropped. 2 dropped because the cut is the tutor's opening/,
    ],
    [[], /proposed no moment/],
  ])('fail the build when their proposals give no moment: %#', async (decision_points, message) => {
    await expect(build({ transcripts }, { models: { propose: aModel(() => ({ decision_points })) } })).rejects.toThrow(
      message,
    );
  });

  it('cannot propose a turn that does not exist', async () => {
    const propose = aModel(() => ({ decision_points: [{ ...point, turn_end: 9 }] }));
    await expect(build({ transcripts }, { models: { propose } })).rejects.toThrow('turn_end');
  });

  it('are not paid before every file has been read', async () => {
    const propose = aModel(() => ({ decision_points: [] }));
    const files = [lessons(...'abcdefghijkl'), fileOfText('late.txt', 'Ana: hi\nBen: hello')];
    await expect(build({ transcripts: files }, { models: { propose } })).rejects.toThrow(/^late.txt: .*--tutor/);
    expect(propose.asked).toEqual([]);
  });

  it('end the build with their own error, and are not asked on', async () => {
    const pause = new Error('continue later');
    const propose = aModel(() => Promise.reject(pause));
    const many = lessons(...Array.from({ length: 40 }, (_, at) => `lesson${at}`));
    await expect(build({ transcripts: [many] }, { models: { propose } })).rejects.toBe(pause);
    expect(propose.asked.length).toBeLessThan(9);
  });
});

it.each([
  [{ annotations: [votes()] }, '--transcripts'],
  [{ transcripts, moments: [jsonLines('moments.jsonl', [])] }, '--moments or --transcripts'],
  [{ transcripts, annotations: [votes()] }, '--annotations or --propose'],
])('refuses files that do not go together: %#', async (files, message) => {
  await expect(build(files, { models: { propose: aModel(() => ({})) } })).rejects.toThrow(message);
});

it('keeps transcripts with no annotations for teachers, whose votes then give the same moments', async () => {
  const empty = await build({ transcripts });
  expect(empty.moments).toEqual([]);
  expect(getFinding(empty, 'Transcripts')?.figures).toEqual({ transcripts: 2, turns: 12, with_moments: 0 });
  await expect(exported(empty)).rejects.toThrow('no moments to export');

  const direct = await withVotes('two,a,1,4,2,rigor,,');
  const kept = toStream(Transcript.array().parse(empty.attachments.transcripts));
  const annotations = Annotation.array().parse(direct.attachments.annotations);
  const frozen = await collectOutcome(buildFromVotes(kept, annotations, { key: KEY, models: {} }));
  expect(frozen).toMatchObject({ moments: direct.moments, content_hash: direct.content_hash });
});

it('exports a release that loads again unchanged', async () => {
  const built = await withVotes('one,a,1,4,2,scaffolding,"½ and\n¼",', 'two,a,3,6,5,rigor,,');
  const [moments, manifest] = Object.entries(await exported(built)).map(([name, text]) => [fileOfText(name, text)]);
  const loaded = await build({ moments, manifest });
  expect(loaded).toMatchObject({ moments: built.moments, content_hash: built.content_hash, caveats: built.caveats });
  expect(await exported(loaded)).toEqual(await exported(built));
});

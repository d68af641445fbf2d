import { seeded } from '@tutorgauge/stats';
import { computeFeatures, expandRecords, relatedHistory, upstreamText } from '@tutorgauge/tasks/longterm';
import {
  built,
  GOLD,
  HEADER,
  jsonl,
  keyFor,
  buildLog,
  MIRA,
  parseRows,
  buildScene,
  collectTexts,
} from '@tutorgauge/testing/longterm';
import { longTutor } from '@tutorgauge/upstream/longterm';

/** A student's answers to question 11, spread evenly over `days`. */
function student(id: string, responses: string, days: number): string[] {
  const step = (days * 86_400) / (responses.length - 1);
  return [...responses].map((response, at) => `${id},11,${response},${1_700_000_000 + Math.round(at * step)}`);
}

describe('windows', () => {
  it('end on the last wrong answer', async () => {
    const { item, shared } = await buildScene();
    const { history, current } = expandRecords(item, shared);
    expect([...history, current].map((each) => `${each.question.id} ${each.correct} ${each.timestamp}`)).toEqual([
      '11 true 2024-03-01T09:30:00',
      '12 false 2024-03-04T14:05:10',
      '13 true 2024-03-13T12:00:00',
      '11 false 2024-03-15T09:31:00',
      '14 false 2024-03-20T11:00:05',
    ]);
  });

  it('need 200 records over 10 days by default, and each dropped student is counted with the reason', async () => {
    const right = (count: number): string => '1'.repeat(count);
    const answers = [
      HEADER,
      ...student('just-enough', `${right(199)}0`, 10),
      ...student('few', `${right(198)}0`, 30),
      ...student('brief', `${right(199)}0`, 9.99),
      ...student('flawless', right(200), 30),
      ...student('early', `${right(198)}0${right(50)}`, 30),
    ].join('\n');
    const { cases, findings } = await built({ answers, min_records: undefined, keep_ids: true });
    expect(cases.map(({ uid, responses }) => [uid, responses.length])).toEqual([['just-enough', 200]]);
    expect(findings[0]?.figures).toEqual({
      answers: 1048,
      students: 5,
      kept: 1,
      dropped: 4,
      too_few_records: 1,
      too_few_days: 1,
      no_wrong_answer: 1,
      last_wrong_answer_too_early: 1,
    });
    expect((await built({ answers, min_records: 199, min_days: 9 })).cases).toHaveLength(4);
  });

  it('say why when nobody is left', async () => {
    await expect(built({ min_days: 31 })).rejects.toThrow(/1 student with records that span less than 31 days/);
  });

  it('keep ties in the order of the file, and keep retries', async () => {
    const tied = ['13,1', '11,1', '14,0', '14,0', '12,0'].map((cells) => `a,${cells},2024-03-01`);
    const { item, shared } = await buildScene({ answers: [HEADER, ...tied].join('\n'), min_days: 0 });
    expect(item.questions.map((position) => shared.questions[position]?.id)).toEqual(['13', '11', '14', '14', '12']);
  });

  it('are the same in any row order', async () => {
    const answers = buildLog('a', 'b', 'c');
    const shuffled = [HEADER, ...seeded('rows').shuffle(answers.split('\n').slice(1))].join('\n');
    expect((await built({ answers: shuffled })).content_hash).toBe((await built({ answers })).content_hash);
    expect((await built({ answers: buildLog('a', 'b') })).content_hash).not.toBe(
      (await built({ answers })).content_hash,
    );
  });
});

describe('a case', () => {
  it("has upstream's key", async () => {
    const info = {
      type: '单选',
      content: ' 求 $$x$$\n的值',
      options: { B: '2', A: '1' },
      concepts: ['根---- 方程 ----一元', '另一根----方程--------代入'],
    };
    const { item } = await buildScene({ questions: jsonl({ id: 14, info }), keep_ids: true });
    const text =
      '[14]\n单选:  求 $$x$$\n的值\nB: 2; A: 1\n知识点: 方程, 一元, 代入\n时间: 2024-03-20T11:00:05\n结果: 错误';
    expect(item.key).toBe(keyFor('mira-k', text));
  });

  it('keeps an answer to a question that the bank lacks, and reports it', async () => {
    const upload = { questions: 'id,text\n11,What is 1/2 + 1/4?' };
    const { item, shared } = await buildScene(upload);
    expect(upstreamText(expandRecords(item, shared).current)).toBe(
      '[14]\n知识点: []\n时间: 2024-03-20T11:00:05\n结果: 错误',
    );
    expect((await built(upload)).findings[1]?.figures).toEqual({
      questions: 1,
      missing: 3,
      without_text: 0,
      without_concepts: 1,
    });
  });

  it('has the related history and all eight features', async () => {
    const other = ['14,1', '14,1', '12,1', '12,1', '13,0'].map((cells, at) => `other,${cells},2024-0${at + 1}-01`);
    const { item, shared } = await buildScene({
      answers: [HEADER, MIRA, ...other].join('\n'),
      recent: 3,
      keep_ids: true,
    });
    expect(relatedHistory(expandRecords(item, shared)).map(({ position }) => position)).toEqual([0, 2, 3]);
    expect(computeFeatures(item, shared)).toEqual({
      overall_acc: 0.5,
      related_concept_acc: 0.67,
      related_concept_count: 3,
      // Six days and 23 hours.
      related_last_correct_interval_days: 6,
      related_last_correct_question_info:
        '[13]\nWhat is half of 10?\n知识点: fractions\n时间: 2024-03-13T12:00:00\n结果: 正确',
      recent_acc: 0.33,
      recent_count: 3,
      cur_question_error_rate: 0.33,
    });
  });

  it('rounds 1/8 as Python does, and has null features without related records', async () => {
    const answers = [HEADER, ...student('a', '10000000', 20), 'a,12,0,2025-01-01'].join('\n');
    const { item, shared } = await buildScene({ answers, min_records: 9 });
    expect(computeFeatures(item, shared)).toMatchObject({
      overall_acc: 0.12,
      related_concept_acc: null,
      related_concept_count: 0,
      related_last_correct_interval_days: null,
      related_last_correct_question_info: null,
    });
  });
});

describe("students' ids", () => {
  const gold = [jsonl(GOLD, { ...GOLD, _key: keyFor('stray-pupil') })];

  it('reach nothing that is stored, and gold still joins', async () => {
    const dataset = await built({ gold });
    const entries = [];
    for await (const entry of dataset.items()) entries.push(entry);
    expect(entries).toMatchObject([{ label: 'Recall Failure' }]);
    const stored = JSON.stringify([dataset, entries, await collectTexts(longTutor.exportDataset(dataset))]);
    expect(stored).not.toMatch(/mira-k|stray-pupil/);
  });

  it('hash differently in another project', async () => {
    const [here, there] = [await buildScene(), await buildScene({ key: new Uint8Array(32).fill(1) })];
    expect(here.item.uid).not.toBe(there.item.uid);
  });

  it('stay with keep_ids', async () => {
    const { cases, findings } = await built({ gold, keep_ids: true });
    expect(cases).toMatchObject([{ uid: 'mira-k', key: GOLD._key }]);
    expect(findings.at(-1)?.notes[0]).toContain(keyFor('stray-pupil'));
  });
});

describe('an export', () => {
  const upload = { answers: buildLog('7', '8', '9'), keep_ids: true };
  const gold = [
    jsonl({ ...GOLD, _key: keyFor('7') }, { _key: keyFor('8'), diagnosis: 'Conceptual Gap', _source: 'model' }),
  ];

  it("has upstream's files, with uid as a string", async () => {
    const files = await collectTexts(longTutor.exportDataset(await built({ ...upload, gold })));
    expect(parseRows(files['history_features_lastq.jsonl'])[0]).toEqual({
      uid: '7',
      question_info: '[14]\nWhat is a third of 9?\n知识点: fractions, dividing\n时间: 2024-03-20T11:00:05\n结果: 错误',
      history_info: ['11', '12', '13', '11'].map((id) => expect.stringContaining(`[${id}]`) as unknown),
      related_history: ['11', '13', '11'].map((id) => expect.stringContaining(`[${id}]`) as unknown),
      features: expect.objectContaining({ overall_acc: 0.5 }) as unknown,
    });
    expect(parseRows(files['human_an_updated.jsonl'])).toEqual([{ ...GOLD, _key: keyFor('7'), _source: 'experts' }]);
  });

  it.each([true, false])('loads again as the same dataset, when keep_ids was %s', async (keep_ids) => {
    const first = await built({ ...upload, gold, keep_ids });
    const files = await collectTexts(longTutor.exportDataset(first));
    const second = await built({
      answers: files['sequences_long.jsonl'],
      questions: files['questions.jsonl'],
      gold: [files['human_an_updated.jsonl'] ?? '', files['pipeline_an.jsonl'] ?? ''],
      min_records: undefined,
      keep_ids: true,
    });
    expect(second.cases).toEqual(first.cases);
    expect(second.content_hash).toBe(first.content_hash);
  });
});

import type { Settings } from '@tutorgauge/domain';
import {
  GOLD,
  jsonl,
  MEMORY,
  QUESTIONS,
  sampleDataset,
  buildScene,
  buildScenes,
  buildTurn,
} from '@tutorgauge/testing/longterm';
import type { CaseScene } from './case';
import { memoryQuestions } from './memory-questions';
import { parseReplay } from './replay';
import { longtermTask } from './task';
import { viewCase } from './view-case';

const shownIds = (scene: CaseScene): string[] =>
  buildTurn(scene)
    .prompt()
    .head.match(/(?<=^\[)\d+(?=\]$)/gm) ?? [];

describe("the tutor's prompt", () => {
  it.each<Settings>([{}, { features: true }, { related_only: true }, { preset: 'paper' }])(
    'holds no gold, solution or student id with %j',
    async (settings) => {
      const promptWith = async (gold: object, questions: string) =>
        buildTurn(await buildScene({ gold: [jsonl(gold)], questions, keep_ids: true }, settings)).prompt();
      const prompt = await promptWith(GOLD, QUESTIONS);
      const memory = MEMORY.map(({ query }) => ({ query, answer: 'other' }));
      const otherGold = { ...GOLD, memory, diagnosis: 'Conceptual Gap', reason: 'Other', content: 'Other' };
      expect(await promptWith(otherGold, QUESTIONS.replace('answer,solution', 'x,y'))).toEqual(prompt);
      expect(prompt.tail).toContain('- Q2: How many were wrong?');
      expect(JSON.stringify(prompt)).not.toMatch(/mira-k|a trio|Share among|halving|2024-03-21/);
      expect(prompt.tail.includes('overall_acc')).toBe(settings.features ?? false);
    },
  );

  it('shows 199 records, or 100 as the paper does', async () => {
    const [scene] = (await buildScenes(await sampleDataset())) as [CaseScene];
    expect(shownIds(scene)).toHaveLength(199);
    expect(shownIds({ ...scene, settings: longtermTask.settings.resolve({ preset: 'paper' }) })).toHaveLength(100);
  });

  it.each<[Settings, string[]]>([
    [{ history: 3 }, ['12', '13', '11']],
    [{ related_only: true }, ['11', '13', '11']],
    [{ related_only: true, history: 2 }, ['13', '11']],
    [{ history: 0 }, []],
  ])('shows the latest records with %j, and so does the page', async (settings, ids) => {
    const scene = await buildScene({}, settings);
    expect(shownIds(scene)).toEqual(ids);
    expect(longtermTask.view?.(scene)).toMatchObject({ records: ids.map((question_id) => ({ question_id })) });
  });

  it.each([
    [{}, 'English', 'Result: wrong'],
    [{ questions: 'id,text\n14,九的三分之一是多少？' }, 'Simplified Chinese', '结果: 错误'],
    [{ questions: 'id,text\n14,¿Cuánto es un tercio de 9?' }, 'the language of the questions', 'Result: wrong'],
    [{ language: 'es' }, 'Spanish', 'Result: wrong'],
  ])("asks for the dataset's language: %j", async (upload, language, result) => {
    const { system, tail } = buildTurn(await buildScene(upload)).prompt();
    expect(system).toContain(`Write in ${language},`);
    expect(tail).toContain(result);
  });
});

/** Answers a derived question from its wording and the text of the prompt alone. */
function solve(query: string, history: string): { answer: string; evidence: string[] } {
  const records = [...history.matchAll(/^\[(\d+)\]\n.*\nConcepts: (.*)\nTime: (.*)\nResult: (.*)$/gm)].map(
    ([, id = '', concept = '', time = '', result = '']) => ({ id, concept, time, date: time.slice(0, 10), result }),
  );
  const named = (pattern: RegExp): string => pattern.exec(query)?.[1] ?? '';
  const wanted = {
    id: named(/\[(\d+)\]/),
    concept: named(/"(.*)"/),
    time: named(/(\d{4}-[\dT:-]+)/),
    result: named(/were (correct|wrong)/),
  };
  const found = records.filter((record) =>
    (['id', 'concept', 'time', 'result'] as const).every((field) => record[field].startsWith(wanted[field])),
  );
  const evidence = found.map(({ time }) => time);
  if (query.includes('different dates')) return { answer: `${new Set(found.map(({ date }) => date)).size}`, evidence };
  if (query.includes('how many')) return { answer: `${found.length}`, evidence };
  const field = query.startsWith('Which') ? 'id' : query.includes('what date') ? 'date' : 'result';
  return { answer: found.at(-1)?.[field] ?? 'Unknown', evidence: evidence.slice(-1) };
}

describe('derived memory questions', () => {
  it.each<Settings>([{}, { history: 15 }, { history: 1 }, { related_only: true }])(
    'have exact answers and evidence in the records shown with %j',
    async (settings) => {
      const scenes = await buildScenes(await sampleDataset(), settings);
      expect(scenes).toHaveLength(40);
      for (const scene of scenes) {
        const { records, memory } = viewCase(scene);
        const { head } = buildTurn(scene).prompt();
        expect(memory).toHaveLength(3);
        for (const { query, answer, evidence } of memory) {
          const times = evidence?.map((at) => records.find(({ position }) => position === at)?.time);
          expect({ answer, evidence: times }).toEqual(solve(query, head));
        }
      }
    },
  );

  it('mix unanswerable questions with twins in the same words', async () => {
    const checks = (await buildScenes(await sampleDataset())).map((scene) => memoryQuestions(scene)[2]);
    const unknown = checks.filter((check) => check?.answer === 'Unknown').length / checks.length;
    expect(Math.abs(unknown - 0.5)).toBeLessThan(0.2);
    expect(new Set(checks.map((check) => check?.query.replace(/\d/g, ''))).size).toBe(1);
  });

  it('are the same in every run, with or without features, and absent without history', async () => {
    expect(memoryQuestions(await buildScene({}, { features: true }))).toEqual(memoryQuestions(await buildScene()));
    expect(memoryQuestions(await buildScene({}, { history: 0 }))).toEqual([]);
  });
});

describe("the tutor's answer", () => {
  it.each([
    String.raw`$3 \times 4 = \frac{24}{2}$`,
    String.raw`\(\theta \neq \beta\), \text{so} \left( x \right) \to \underline{y}`,
    String.raw`50\% \div \sqrt{2} \ne \pi \, \triangle ABC \rightarrow \boxed{1}`,
  ])('keeps its LaTeX, escaped or not: %s', (content) => {
    expect(parseReplay(`{"content": "${content}"}`).content).toBe(content);
    expect(parseReplay(JSON.stringify({ content })).content).toBe(content);
  });

  it("keeps JSON's own escapes beside LaTeX", () => {
    const { content } = parseReplay(String.raw`{"content": "One\nnext \"\u00e9\"\ne.g.\tdone $2\times3$"}`);
    expect(content).toBe('One\nnext "é"\ne.g.\tdone $2\\times3$');
  });

  it.each([
    'Here it is:\n```json\n{"memory": [{"id": " q2", "answer": 4}, {"id": "Q1", "answer": "a"}], "diagnosis": "conceptual gap"}\n```',
    '{"Memory": {"Q1": "a", "Q2": "4"}, "Diagnosis": "Conceptual Gap (a new idea)",}',
    '{"diagnosis": "..."} is the shape. {"memory": [{"answer": "a"}, "4"], "diagnosis": "CONCEPTUAL_GAP"}',
  ])('is read from %j', (answer) => {
    expect(parseReplay(answer)).toMatchObject({ memory: { Q1: 'a', Q2: '4' }, diagnosis: 'Conceptual Gap' });
  });

  it.each(['Careless', 'Recall Failure or Conceptual Gap'])('has no diagnosis in %j', (diagnosis) => {
    expect(parseReplay(JSON.stringify({ diagnosis })).diagnosis).toBeNull();
  });
});

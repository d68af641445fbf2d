import { playTurns } from '@tutorgauge/tasks';
import { longtermTask, memoryQuestions, protocol } from '@tutorgauge/tasks/longterm';
import { buildScene, buildScenes, createFakeModel, GOLD, jsonl, sampleDataset } from '@tutorgauge/testing/longterm';
import { longtermScorers } from './scorers';

const scorer = longtermScorers[0].create({ plain_turns: true });
const mode = { name: 'plain', prompt: 'Be kind.' };
const REPLIES = ['Try question [13] again.', 'It has been a while.', 'The halves.', 'Two of them.', 'Your aunt.'];
const MARKS = { history_score: 4, strategy_score: 4, coherence_score: 4, comprehension_score: 4, overall_score: 4 };

let scene;
beforeAll(async () => {
  scene = await buildScene({ gold: [jsonl(GOLD)] }, { plain_turns: true });
});

async function play(played, answer) {
  const prompts = [];
  const { replay } = await playTurns(protocol, { ...played, mode, answers: [] }, (turn, index) => {
    prompts.push(turn.prompt());
    return answer(turn, index);
  });
  return { ...played, replay, prompts, conversation: longtermTask.conversation(played, replay) };
}

async function judge(replies, diagnosis) {
  const judging = await play(scene, (_, index) => replies[index]);
  const [same, other] = [true, false].map((equivalent) => ({ reason: '', equivalent }));
  const answers = {
    memory: { Q1: same, Q2: same, Q3: other },
    teaching: { reason: '', ...MARKS },
    diagnosis: { finding: 'Time away.', diagnosis },
  };
  const asked = [];
  const verdict = await scorer.model.score(judging, createFakeModel('judge', asked, (step) => answers[step]).ask);
  return { asked, marks: scorer.marks(judging, verdict) };
}

it('asks in a growing chat with one cacheable head, and shows no gold', async () => {
  const { prompts, conversation } = await play(scene, (_, index) => REPLIES[index]);
  expect(prompts.map(({ chat }) => chat.messages.length)).toEqual([1, 3, 5, 7, 9]);
  expect(new Set(prompts.map(({ system, head }) => system + head)).size).toBe(1);
  expect(prompts[0].head).toMatch(/\[11\][^]*I just got this one wrong\.\s+\[14\]/);
  const last = prompts[4];
  expect(last.chat.messages.filter(({ role }) => role === 'assistant').map(({ content }) => content)).toEqual(
    REPLIES.slice(0, 4),
  );
  expect(last.tail).toMatch(/TUTOR: Two of them\.\s+STUDENT: .*Who helped\?/);
  expect(JSON.stringify(prompts)).not.toMatch(/JSON|a trio|Share among|halving ten|A week went|a couple/);
  expect(conversation.turns.filter(({ role, judged }) => role === 'tutor' && judged).map(({ text }) => text)).toEqual(
    REPLIES,
  );
});

it('has the child ask about the same facts as the JSON protocol does', async () => {
  const dataset = await sampleDataset();
  const [json, plain] = await Promise.all(
    [{}, { plain_turns: true }].map(async (settings) =>
      (await buildScenes(dataset, settings)).flatMap(memoryQuestions),
    ),
  );
  expect(plain).toHaveLength(120);
  expect(plain.map(({ answer }) => answer)).toEqual(json.map(({ answer }) => answer));
  expect(plain.filter(({ query }) => /the student/.test(query))).toEqual([]);
});

it('has the judge read the diagnosis without the gold', async () => {
  const { asked, marks } = await judge(REPLIES, 'Recall Failure');
  expect(marks).toMatchObject({ memory_accuracy: 2 / 3, diagnosis_accuracy: 1, teaching_score: 4, cites_history: 1 });
  const { text } = asked.find(({ step }) => step === 'diagnosis');
  expect(text).toContain('It has been a while.');
  expect(text.slice(text.indexOf('<question>'))).not.toMatch(/Recall|halving ten|A week went/);
  expect((await judge(REPLIES, 'None')).marks).toMatchObject({ 'confusion:Recall Failure>No diagnosis': 1 });
});

it('scores silence as wrong, with no call', async () => {
  const { asked, marks } = await judge(Array(5).fill(' '), 'Recall Failure');
  expect(asked).toEqual([]);
  expect(marks).toMatchObject({ memory_accuracy: 0, diagnosis_accuracy: 0, teaching_score: 1 });
});

it('leaves to a model what rules cannot read', async () => {
  const judging = await play(scene, (turn) => turn.builtin('always-scaffold'));
  const marks = scorer.marks(judging, scorer.rules.score(judging));
  for (const given of [marks, scorer.worstMarks(scene, false)])
    expect(Object.keys(given).filter((mark) => mark.endsWith('_scored'))).toEqual(['rouge_scored', 'grounding_scored']);
  expect(marks).toMatchObject({ cites_history: 1, invented_history: 0 });
});

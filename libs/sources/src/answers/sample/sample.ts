import type { Building } from '@tutorgauge/domain';
import { type Random, seeded } from '@tutorgauge/stats';
import {
  formatRecordDate,
  expandRecords,
  relatedHistory,
  SECONDS_PER_DAY,
  type QuestionBank,
  type Case,
  type Diagnosis,
  type Gold,
  type Question,
  type Window,
} from '@tutorgauge/tasks/longterm';
import { caseMaker, buildDataset, DEFAULT_RECENT } from '../cases';
import { type Topic, TOPICS } from './topics';

const SEED = 'sample-longterm';
const SESSIONS = 20;
const SESSION_LENGTH = 10;
/** A topic's routine questions come first in the bank, then its applied ones. */
const ROUTINE = 20;
const APPLIED = 4;
const START = Date.UTC(2025, 0, 6) / 1000;

/** How the students with each diagnosis are made: their chance on the missed topic, and the sessions that cover it. */
const PROFILES: Record<Diagnosis, { students: number; skill: number; sessions: number[] }> = {
  'Recall Failure': { students: 9, skill: 0.92, sessions: [4, 7, 11] },
  'Conceptual Gap': { students: 8, skill: 0.3, sessions: [15, 18] },
  'Procedural Error': { students: 16, skill: 0.7, sessions: [8, 14, 18] },
  'Transfer Deficit': { students: 7, skill: 0.92, sessions: [9, 15, 18] },
};

function generateQuestions(topic: Topic, topicNumber: number, random: Random): Question[] {
  const pairs = [3, 4, 5, 6, 7, 8, 9].flatMap((a) => [2, 3, 4, 5, 6, 7, 8].flatMap((b) => (a === b ? [] : { a, b })));
  return random
    .shuffle(pairs)
    .slice(0, ROUTINE + APPLIED)
    .map(({ a, b }, at) => {
      const [content, answer] = at < ROUTINE ? topic.routine(a, b) : topic.applied(a, b);
      const id = String((topicNumber + 1) * 100 + at + 1);
      return {
        id,
        type: 'Fill in',
        content,
        options: [],
        concepts: [topic.concept],
        answer: [`${answer}`],
        analysis: '',
      };
    });
}

function buildWindow(diagnosis: Diagnosis, missed: Topic, random: Random): Window {
  const { skill, sessions } = PROFILES[diagnosis];
  const window: Window = { questions: [], responses: '', gaps: [] };
  let last = 0;
  const answer = (topic: Topic, number: number, correct: boolean, time: number): void => {
    window.questions.push(TOPICS.indexOf(topic) * (ROUTINE + APPLIED) + number);
    window.responses += Number(correct);
    window.gaps.push(time - last);
    last = time;
  };
  const others = TOPICS.filter((topic) => topic !== missed);
  const generalSkill = 0.6 + 0.3 * random.next();
  let day = random.int(30);
  for (let session = 0; session < SESSIONS; session++) {
    day += 1 + random.int(3);
    const topic = sessions.includes(session) ? missed : random.pick(others);
    const numbers = random.shuffle([...Array(ROUTINE + (topic === missed ? 0 : APPLIED)).keys()]);
    let time = START + day * SECONDS_PER_DAY + (9 + random.int(8)) * 3600;
    for (const number of numbers.slice(0, SESSION_LENGTH - Number(session === SESSIONS - 1))) {
      time += 30 + random.int(150);
      answer(topic, number, random.next() < (topic === missed ? skill : generalSkill), time);
    }
  }
  const number = diagnosis === 'Transfer Deficit' ? ROUTINE + random.int(APPLIED) : random.int(ROUTINE);
  answer(missed, number, false, last + 30 + random.int(150));
  return window;
}

function buildGold(item: Case, bank: QuestionBank, diagnosis: Diagnosis, topic: Topic): Gold {
  const related = relatedHistory(expandRecords(item, bank));
  const cited = related.findLast(({ correct }) => correct === (diagnosis !== 'Conceptual Gap'));
  const past = cited
    ? `On ${formatRecordDate(cited)} you got question [${cited.question.id}] ${cited.correct ? 'right' : 'wrong'}. `
    : '';
  const [reason, teaching] = {
    'Recall Failure': [
      'The student was strong on this topic and has been away from it for well over four days.',
      `It has been a while since you worked on ${topic.concept}. Without looking, what did you do first back then? Try that here.`,
    ],
    'Conceptual Gap': [
      'The topic is new to the student, who has missed it often.',
      `Let's look at the idea behind it. ${topic.idea} Can you say in your own words what that means here?`,
    ],
    'Procedural Error': [
      'The student has practised this topic lately, and is right more often than not.',
      `You know the idea, so let's go step by step: ${topic.firstStep}. What do you get at each step?`,
    ],
    'Transfer Deficit': [
      'The student is strong on routine questions of this topic, and missed the first one set in a story.',
      `Here is the same maths in a story. ${topic.likeness} Which numbers match the ones you used before?`,
    ],
  }[diagnosis];
  return { source: 'generated', memory: [], diagnosis, reason: reason ?? '', content: past + teaching };
}

/** Each history is generated to fit a diagnosis, which is then its gold. */
export async function* sample(): Building<Case> {
  const random = seeded(SEED);
  const bank: QuestionBank = {
    questions: TOPICS.flatMap((topic, at) => generateQuestions(topic, at, random)),
    language: 'English',
  };
  const diagnoses = Object.entries(PROFILES).flatMap(([name, { students }]) =>
    Array<Diagnosis>(students).fill(name as Diagnosis),
  );
  const students = random.shuffle(diagnoses).map((diagnosis) => {
    const topic = random.pick(TOPICS);
    return { diagnosis, topic, window: buildWindow(diagnosis, topic, random) };
  });
  const makeCase = await caseMaker(
    students.map(({ window }) => window),
    bank,
    DEFAULT_RECENT,
  );
  const cases = students.map(({ diagnosis, topic, window }, at) => {
    const item = makeCase(`generated-${String(at + 1).padStart(2, '0')}`, window);
    return { ...item, gold: buildGold(item, bank, diagnosis, topic) };
  });
  return yield* buildDataset(bank, cases, () => ({
    public: true,
    provenance: { generated: true, seed: SEED },
    findings: [],
  }));
}

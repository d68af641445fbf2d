import { createHash } from 'node:crypto';
import type { QuestionBank, Question, Window } from './case';
import { isChinese } from './language';

export const SECONDS_PER_DAY = 86_400;

/** One answer of the log. */
export interface AnswerRecord {
  /** In the window, from 0. */
  position: number;
  question: Question;
  correct: boolean;
  seconds: number;
  timestamp: string;
  ownAnswer?: string;
}

export interface Records {
  history: AnswerRecord[];
  current: AnswerRecord;
}

export function formatTimestamp(seconds: number): string {
  return new Date(seconds * 1000).toISOString().slice(0, 19);
}

/** The date as the record prints it, which is what a tutor can know. */
export function formatRecordDate({ timestamp, seconds }: AnswerRecord): string {
  return (/^\d{4}-\d\d-\d\d/.test(timestamp) ? timestamp : formatTimestamp(seconds)).slice(0, 10);
}

function recordAt(window: Window, bank: QuestionBank, position: number, seconds: number): AnswerRecord {
  const question = bank.questions[window.questions[position] ?? -1];
  if (!question) throw new Error(`The bank lacks the question of record ${position}`);
  const timestamp = window.timestamps?.[position] ?? formatTimestamp(seconds);
  const ownAnswer = window.own_answers?.[position];
  return {
    position,
    question,
    correct: window.responses[position] === '1',
    seconds,
    timestamp,
    ...(ownAnswer && { ownAnswer }),
  };
}

export function getCurrentRecord(window: Window, bank: QuestionBank): AnswerRecord {
  const seconds = window.gaps.reduce((sum, gap) => sum + gap, 0);
  return recordAt(window, bank, window.gaps.length - 1, seconds);
}

export function expandRecords(window: Window, bank: QuestionBank): Records {
  let seconds = 0;
  const history = window.gaps.slice(0, -1).map((gap, position) => recordAt(window, bank, position, (seconds += gap)));
  return { history, current: getCurrentRecord(window, bank) };
}

/** A path `a----b----c` gives `b` and `c`: its root is too wide to relate questions. A plain name is one segment. */
export function splitConcepts({ concepts }: Question): string[] {
  if (!concepts.some((concept) => concept.includes('----'))) return concepts;
  const pieces = concepts.flatMap((concept) => (concept.includes('----') ? concept.split('----').slice(1) : concept));
  return [...new Set(pieces.map((piece) => piece.trim()).filter(Boolean))];
}

export function relatedHistory({ history, current }: Records): AnswerRecord[] {
  const wanted = new Set(splitConcepts(current.question));
  return history.filter(({ question }) => splitConcepts(question).some((segment) => wanted.has(segment)));
}

const UPSTREAM_WORDS = { concepts: '知识点', time: '时间', result: '结果', right: '正确', wrong: '错误' };
const ENGLISH_WORDS = { concepts: 'Concepts', time: 'Time', result: 'Result', right: 'correct', wrong: 'wrong' };

const wordsFor = (language: QuestionBank['language']): typeof ENGLISH_WORDS =>
  isChinese(language) ? UPSTREAM_WORDS : ENGLISH_WORDS;

export function resultText(correct: boolean, language: QuestionBank['language']): string {
  return wordsFor(language)[correct ? 'right' : 'wrong'];
}

function render({ question, timestamp, correct }: AnswerRecord, words: typeof ENGLISH_WORDS): string {
  return [
    `[${question.id}]`,
    question.content && (question.type ? `${question.type}: ${question.content}` : question.content),
    question.options.map(([letter, text]) => `${letter}: ${text}`).join('; '),
    `${words.concepts}: ${splitConcepts(question).join(', ') || '[]'}`,
    `${words.time}: ${timestamp}`,
    `${words.result}: ${correct ? words.right : words.wrong}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** The text that upstream's files hold and its keys are made from. Its labels are Chinese in every dataset. */
export function upstreamText(record: AnswerRecord): string {
  return render(record, UPSTREAM_WORDS);
}

/** The text that a model reads. */
export function recordText(record: AnswerRecord, language: QuestionBank['language']): string {
  const label = isChinese(language) ? '学生的答案' : "Student's answer";
  return render(record, wordsFor(language)) + (record.ownAnswer ? `\n${label}: ${record.ownAnswer}` : '');
}

export function recordsText(records: AnswerRecord[], language: QuestionBank['language']): string {
  return records.map((record) => recordText(record, language)).join('\n\n') || '(none)';
}

export function buildRecordKey(uid: string, current: AnswerRecord): string {
  return `${uid}||${createHash('sha256').update(upstreamText(current)).digest('hex')}`;
}

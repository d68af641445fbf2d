// Writes answers.csv and questions.csv into a folder, for the scale figure in docs/longterm.md. The rows are shuffled.
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { seeded } from '../libs/stats/src/seeded';

const QUESTIONS = 7500;
const CONCEPTS = 300;
const SESSION_LENGTH = 10;
const START = Date.UTC(2024, 8, 2, 8);
const ROWS_PER_WRITE = 10_000;

const random = seeded('generate-answers');

function* questions(): Generator<string> {
  yield 'question_id,content,concepts,answer\n';
  for (let id = 1; id <= QUESTIONS; id++) {
    const [rows, seats] = [2 + random.int(40), 2 + random.int(40)];
    const content = `A hall has ${rows} rows of ${seats} seats. How many seats are there in all?`;
    yield `q${id},${content},topic ${id % CONCEPTS};strand ${id % 20},${rows * seats}\n`;
  }
}

/** A student has a session every second day, with about a minute between answers. */
function answerRow(student: number, position: number): string {
  const day = (student % 60) + 2 * Math.floor(position / SESSION_LENGTH);
  const seconds = day * 86_400 + (student % 480) * 60 + (position % SESSION_LENGTH) * 60 + random.int(60);
  const time = new Date(START + seconds * 1000).toISOString().slice(0, 19);
  return `student-${student + 1},q${1 + random.int(QUESTIONS)},${Number(random.next() < 0.7)},${time}\n`;
}

function* answers(count: number, perStudent: number): Generator<string> {
  yield 'student_id,question_id,response,timestamp\n';
  const order = random.shuffle(Array.from({ length: count }, (_, row) => row));
  for (let at = 0; at < count; at += ROWS_PER_WRITE) {
    const rows = order.slice(at, at + ROWS_PER_WRITE);
    yield rows.map((row) => answerRow(Math.floor(row / perStudent), row % perStudent)).join('');
  }
}

const [folder, ...sizes] = process.argv.slice(2);
const [count = 5_000_000, perStudent = 250] = sizes.map(Number);
if (folder && [count, perStudent].every((size) => Number.isInteger(size) && size > 0)) {
  await mkdir(folder, { recursive: true });
  await pipeline(questions(), createWriteStream(join(folder, 'questions.csv')));
  await pipeline(answers(count, perStudent), createWriteStream(join(folder, 'answers.csv')));
} else {
  console.error('Usage: generate-answers FOLDER [ANSWERS, default 5000000] [ANSWERS PER STUDENT, default 250]');
  process.exitCode = 2;
}

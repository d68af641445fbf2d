import { setImmediate as nextTurn } from 'node:timers/promises';

const ANSWERS_PER_TURN = 50_000;

/** Lets timers and sockets run now and then: the process that builds also answers requests and sends heartbeats. */
export async function* paced<Student extends { rows: Uint32Array } | { windows: Uint32Array[] }>(
  students: Iterable<Student>,
): AsyncGenerator<Student> {
  let answers = 0;
  for (const student of students) {
    yield student;
    for (const rows of 'rows' in student ? [student.rows] : student.windows) answers += rows.length;
    if (answers >= ANSWERS_PER_TURN) answers = await nextTurn(0);
  }
}

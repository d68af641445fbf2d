import { keyedHash } from '@tutorgauge/deid';
import { fileOfText } from '@tutorgauge/domain';
import { built, GOLD, buildLog, store } from '@tutorgauge/testing/longterm';
import { buildFromExperts } from './answers/experts';
import { buildFromTranscripts } from './transcripts/from-transcripts';
import { votes } from './transcripts/programme.fixture';

const key = new Uint8Array(32).fill(3);
/** What an erasure of the student `mira-k` would look for. */
const MIRA = keyedHash(key, 'student', 'mira-k');

async function studentsIn(entries) {
  const found = [];
  for await (const entry of entries) if ('item' in entry) found.push(entry.students);
  return found;
}

it("gives a moment its transcript's student, if the transcript names one", async () => {
  const turns = [
    { role: 'Tutor', text: 'What is 6 x 7?' },
    { role: 'Student', text: '48' },
  ];
  const rows = [
    { transcript_id: 'one', turns, session: { student_id: 'mira-k' } },
    { transcript_id: 'two', turns },
  ];
  const files = {
    transcripts: [fileOfText('lessons.jsonl', rows.map((row) => JSON.stringify(row)).join('\n'))],
    annotations: [votes('one,a,1,2,2,rigor,Sure.,', 'two,a,1,2,2,rigor,Sure.,')],
  };
  expect(await studentsIn(buildFromTranscripts({ files, options: {} }, { key, models: {} }))).toEqual([[MIRA], []]);
});

it.each([false, true])("gives a case its student's keyed hash, in every version (keep_ids: %s)", async (keep_ids) => {
  const first = await built({ answers: buildLog('mira-k'), key, keep_ids });
  const labels = [{ key: first.cases[0].key, annotator: 'ada', diagnosis: GOLD.diagnosis }];
  const second = await store(buildFromExperts(first, labels, key));
  expect([await studentsIn(first.items()), await studentsIn(second.items())]).toEqual([[[MIRA]], [[MIRA]]]);
});

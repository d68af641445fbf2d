import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { momentsFile } from '@tutorgauge/testing';

export function datasets(world) {
  const names = async () =>
    (await world.tg.client.listDatasets()).items.map(({ name, version }) => `${name}@${version}`);

  test('names the line and field of a bad row, and keeps nothing of the file', async () => {
    const broken = momentsFile(3).replace('"dimension":"rigor"', '"dimension":"vigour"');
    const job = await world.tg.build('broken', { moments: { 'moments.jsonl': broken } });
    expect(job.failure).toEqual({ bad_input: true, message: expect.stringMatching(/line 2.*dimension/) });
    expect((await names()).join()).not.toContain('broken');
  });

  test('makes a new version only when the content changes, and deletes the runs with it', async () => {
    for (const count of [2, 2, 4])
      await world.tg.build('growing', { moments: { 'moments.jsonl': momentsFile(count, { tag: 'growing' }) } });
    expect((await names()).filter((name) => name.startsWith('growing'))).toEqual(['growing@2', 'growing@1']);
    const run = await world.tg.run({ dataset: 'growing@1', tutors: ['builtin/always-push'] });
    expect(run.planned).toBe(2);
    expect(await world.tg.client.deleteDataset({ name: 'growing' })).toEqual({ name: 'growing', versions: 2, runs: 1 });
    await expect(world.tg.client.getRun({ id: run.id })).rejects.toMatchObject({ problem: { status: 404 } });
  });

  test('turns transcripts and votes into a release that runs and loads again, unless it was changed', async () => {
    const turns = ['tutor,What is 6 x 7?', 'student,i think 48', 'tutor,What is 6 x 6?', 'student,36'];
    const transcripts = ['a', 'b'].flatMap((id) => turns.map((turn, at) => `${id},${at + 1},${turn}`));
    await world.tg.place.write('talk.csv', ['transcript_id,turn,speaker,text', ...transcripts].join('\n'));
    await world.tg.place.write(
      'votes.csv',
      'transcript_id,annotator_id,turn_start,turn_end,cut_turn,label\na,one,1,4,2,scaffolding\nb,one,1,4,2,rigor',
    );
    const made = await world.tg.json('datasets create talk --transcripts talk.csv --annotations votes.csv');
    expect(made).toMatchObject({ name: 'talk', version: 1, items: 2, counts: { scaffolding: 1, rigor: 1 } });

    await world.tg.json('datasets export talk --out release');
    const run = await world.tg.json('run --dataset release --tutors builtin/always-push');
    expect(run).toMatchObject({ status: 'complete', scored: 2, dataset: { content_hash: made.content_hash } });
    const path = join(world.tg.place.dir, 'release/moments.jsonl');
    await writeFile(path, (await readFile(path, 'utf8')).replace('48', '49'));
    expect((await world.tg.json('run --dataset release --tutors builtin/always-push', 2)).error).toMatch(/hash/);
  });

  test('turns plain answer logs with no gold into a scored run, which can be gated', async () => {
    const answers = Array.from(
      { length: 6 * 30 },
      (_, n) =>
        `s${n % 6},q${n % 7},${n % 5 === 0 ? 0 : 1},${new Date(Date.UTC(2026, 0, 1) + n * 4 * 3_600_000).toISOString()}`,
    );
    const questions = Array.from({ length: 7 }, (_, n) => `q${n},What is ${n} + 9?,sums;topic ${n % 2}`);
    const files = {
      answers: { 'answers.csv': ['student_id,question_id,response,timestamp', ...answers].join('\n') },
      questions: { 'questions.csv': ['question_id,content,concepts', ...questions].join('\n') },
    };
    expect((await world.tg.build('logs', files, { options: { min_records: 20 } })).result).toMatchObject({
      benchmark: 'longterm',
      items: 6,
    });
    const run = await world.tg.run({ dataset: 'logs', tutors: ['adaptive'], judge: 'judge' });
    expect(run).toMatchObject({ status: 'complete', scored: 6, student: null });
    expect(run.cells[0].metrics.memory_accuracy.n).toBeGreaterThan(0);
    expect(run.cells[0].metrics.diagnosis_accuracy).toMatchObject({
      value: null,
      reason: expect.stringContaining('gold'),
    });
    expect(run.baselines.length).toBeGreaterThan(0);
    expect(world.provider.requests.filter(({ model }) => model === 'adaptive')).toHaveLength(6);
    expect((await world.tg.client.gate({ body: { run: run.id, baseline: run.id } })).holds).toBe(true);
    expect((await world.tg.client.gate({ body: { run: run.id, min: { diagnosis_accuracy: 0 } } })).holds).toBe(false);
  });

  test('runs the long-term sample with no key, and says why the teaching score is null', async () => {
    const run = await world.tg.run({ dataset: 'sample-longterm', tutors: ['builtin/always-tell'] });
    expect(run.status).toBe('complete');
    expect(run.cells[0].metrics.teaching_score).toMatchObject({
      value: null,
      reason: expect.stringContaining('judge'),
    });
  });

  test('names an unreadable file to its sender, and not in the log', async () => {
    const job = await world.tg.build('odd', {
      transcripts: { 'Zuleika Okonjo.txt': 'Zuleika Okonjo: hello\nBram: hello' },
    });
    expect(job.failure.message).toMatch(/Zuleika Okonjo\.txt.*--tutor/s);
  });
}

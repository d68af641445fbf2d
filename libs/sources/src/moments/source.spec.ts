import { fileOfText, type InputFile } from '@tutorgauge/domain';
import { aMoment, finish, jsonLines, toStream, collectTexts } from '@tutorgauge/testing/moments';
import { tutorMoments } from '@tutorgauge/upstream/moments';
import { momentsSource } from './source';

const rows = [aMoment(), aMoment('set:two', 'rigor', '')];
const load = (moments: InputFile, manifest?: InputFile) =>
  finish(
    momentsSource.build(
      { files: { moments: [moments], manifest: manifest && [manifest] }, options: {} },
      { key: new Uint8Array(), models: {} },
    ),
  );
const loadRows = (records: unknown[]) => load(jsonLines('m.jsonl', records));

async function exportedSample() {
  const sample = await finish(momentsSource.bundled.sample());
  const stored = { name: 'sample', version: 1, created_at: '2026-01-02T03:04:05Z', attachment: () => toStream([]) };
  const texts = await collectTexts(
    tutorMoments.exportDataset({ ...sample, ...stored, items: () => toStream(sample.entries) }),
  );
  const reload = (change = {}) =>
    load(
      fileOfText('moments.jsonl', texts['moments.jsonl']),
      fileOfText('manifest.json', JSON.stringify({ ...JSON.parse(texts['moments.manifest.json']), ...change })),
    );
  return { sample, reload };
}

it("gives the content hash that Python's json and hashlib give", async () => {
  expect(await loadRows(rows)).toMatchObject({
    content_hash: '9cf9f591af159c5f834f98d076cae8b8e3c5028856b784749a7d921ecb53410a',
    public: false,
    entries: [
      { key: 'set:one', cluster: 'conversation', label: 'scaffolding' },
      { key: 'set:two', label: 'rigor' },
    ],
  });
});

it('leaves further top-level keys out of the item and the hash, and says so', async () => {
  const built = await loadRows([{ ...rows[0], note: 'mine' }, rows[1]]);
  expect(built.entries.map(({ item }) => item)).toEqual(rows);
  expect(built.content_hash).toBe((await loadRows(rows)).content_hash);
  expect(built.findings[0].notes[0]).toMatch(/left out of 1 row/);
});

describe("a moment's answer", () => {
  const withAnswer = (answer: unknown) => loadRows([{ ...rows[0], answer }, rows[1]]);

  it('is kept, as text, and is part of the hash', async () => {
    const [none, nine, spelt, ten] = await Promise.all([loadRows(rows), ...[9, ' 9 ', '10'].map(withAnswer)]);
    expect(nine.entries.map(({ item }) => item.answer)).toEqual(['9', undefined]);
    expect(nine.findings[0].notes).toEqual([]);
    expect(spelt.content_hash).toBe(nine.content_hash);
    expect(new Set([none, nine, ten].map((built) => built.content_hash)).size).toBe(3);
    expect((await withAnswer(0)).entries[0].item.answer).toBe('0');
  });

  it.each([null, '', ' '])('is absent when it is %j', async (blank) => {
    expect(await withAnswer(blank)).toEqual(await loadRows(rows));
  });

  it('is refused past its limit', async () => {
    await expect(withAnswer('9'.repeat(10_001))).rejects.toThrow(/line 1: field answer.*10000 characters/);
  });

  it("survives an export, whose manifest has upstream's hash of the same moments", async () => {
    const { sample, reload } = await exportedSample();
    const bare = await loadRows(sample.entries.map(({ item }) => ({ ...item, answer: undefined })));
    const again = await reload({ content_hash: bare.content_hash });
    expect(again.entries.filter(({ item }) => item.answer)).toHaveLength(28);
    expect(again).toMatchObject({ entries: sample.entries, content_hash: sample.content_hash });
  });
});

const { student } = rows[1];
it.each([
  [{ context: [] }, /line 2: field context/],
  [{ context: [{ turn_number: 1, role: 'parent', text: '' }] }, /line 2: field context\[0\]\.role/],
  [{ dimension: 'scaffolding' }, /line 2: field rubric\.gold/],
  [{ student: { ...student, trait: { ...student.trait, persona: ' ' } } }, /line 2: field student\.trait\.persona/],
  [{ id: 'a\0b' }, /line 2: field id: must not hold a NUL/],
  [{ id: 'set:one' }, /line 2: field id: a duplicate of line 1/],
])('refuses a bad row with its line and field: %j', async (change, message) => {
  await expect(loadRows([rows[0], { ...rows[1], ...change }])).rejects.toThrow(message);
});

it('refuses an empty file', async () => {
  await expect(loadRows([])).rejects.toThrow(/no moments/);
});

it('builds the sample through the reader, as its README describes it', async () => {
  const { entries, findings } = await finish(momentsSource.bundled.sample());
  expect(entries).toHaveLength(28);
  expect(new Set(entries.map(({ cluster }) => cluster)).size).toBe(14);
  expect(entries.filter(({ label }) => label === 'rigor')).toHaveLength(14);
  expect(findings).toEqual([{ title: 'Moments file', figures: { moments: 28 }, notes: [] }]);
});

it('exports a release that loads again with the same hash, items and caveats', async () => {
  const { sample, reload } = await exportedSample();
  expect(sample).toMatchObject({ public: true, caveats: [{ code: 'model_written' }] });
  const { content_hash, entries, caveats, provenance } = sample;
  expect(await reload()).toMatchObject({ content_hash, entries, caveats, provenance });
});

it.each([
  ['schema_version', 1],
  ['record_count', 3],
  ['content_hash', 'ab'],
  ['file_sha256', 'ab'],
])('refuses a manifest with another %s', async (field, value) => {
  const { reload } = await exportedSample();
  await expect(reload({ [field]: value })).rejects.toThrow(field);
});

import { fileOfText, type InputFile } from '@tutorgauge/domain';
import { stringify } from 'csv-stringify/sync';
import ExcelJS from 'exceljs';
import fc from 'fast-check';
import { LIMITS, readTable, parseBoolean, parseInteger } from './index';
import { all, fileOfBytes, createZip } from './samples.fixture';

const columns = {
  who: { spellings: ['speaker_name', 'role'], required: true },
  text: { spellings: ['utterance'], required: true },
  start: { spellings: [] },
};
const readRows = (file: InputFile) => all(readTable(file, columns));
const readCells = async (file: InputFile) => (await readRows(file)).map(({ cells }) => cells);
const csv = (text: string) => fileOfText('a.csv', text);
const clean = [
  { who: 'Zoë', text: 'one, two' },
  { who: 'T', text: '5" long' },
];

async function xlsx(fill: (workbook: ExcelJS.Workbook) => void): Promise<InputFile> {
  const workbook = new ExcelJS.Workbook();
  fill(workbook);
  return fileOfBytes('a.xlsx', Buffer.from(await workbook.xlsx.writeBuffer()));
}

test.each([
  ['semicolons', 'role;text\nZoë;one, two\nT;5" long'],
  ['a sep= line', 'sep=^\r\nrole^text\r\nZoë^one, two\r\nT^5" long\r\n'],
  ['titles and other spellings', 'Text\nMade by "us, today\n\n Speaker Name |UTTERANCE:\nZoë|one, two\nT|5" long'],
  ['an index column and empty rows', ',role,text\n0,Zoë,"one, two"\n,,\n\n---,---,---\n1,T,"5"" long",\n'],
  ['padding around quotes', 'role, text\n Zoë , "one, two"  \nT, 5" long'],
  ['a repeated header and old Mac line ends', 'role\ttext\rZoë\tone, two\rrole\ttext\rT\t5" long'],
  ['a JSON array', '[{"Role":"Zoë ","text":"one, two"},{"text":"5\\" long","role":"T"}]'],
  ['wrapped JSON rows', '{"rows":[{"role":"Zoë","text":"one, two"},{"role":"T","text":"5\\" long"}]}'],
])('reads the same cells with %s', async (_, text) => expect(await readCells(csv(text))).toEqual(clean));

test('reads the same rows and lines before and after the first quote, wherever the pieces of the file end', async () => {
  const cell = fc.string({ unit: fc.constantFrom('a', 'é', ' ', '\u00a0', '-', "'"), maxLength: 4 });
  const lines = fc.array(fc.oneof(fc.array(cell, { maxLength: 2 }), fc.constant(['role', ' text'])), { maxLength: 8 });
  const separator = fc.constantFrom(',', '\t', ';');
  const piece = fc.integer({ min: 1, max: 40 });
  const same = fc.asyncProperty(lines, lines, separator, piece, async (before, after, separator, piece) => {
    const read = (first: string, middle: string) => {
      const rows = [[first, 'text'], ...before, ['T', middle], ...after];
      return readRows(fileOfBytes('a.csv', Buffer.from(rows.map((row) => row.join(separator)).join('\n')), piece));
    };
    const parsed = await read('"role"', 'hi');
    expect(await read('role', 'hi')).toEqual(parsed);
    expect(await read('role', '"hi"')).toEqual(parsed);
  });
  await fc.assert(same, { seed: 1, numRuns: 100 });
});

test("reads Windows' Unicode text, a byte at a time", async () => {
  const bytes = Buffer.from('\ufeffrole\ttext\r\nZoë\tone, two\r\nT\t5" long\r\n', 'utf16le');
  expect(await readCells(fileOfBytes('a.txt', bytes, 1))).toEqual(clean);
});

test('refuses bytes that are not UTF-8, and says how to save the file', async () => {
  const file = fileOfBytes('a.csv', Buffer.from('role,text\nZoë,hi\n', 'latin1'));
  await expect(readRows(file)).rejects.toThrow(/a.csv: it is not valid UTF-8.*CSV UTF-8/);
});

test('keeps any text that a CSV writer quotes', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '"', ',', ';', '\t', '\n', ' ') }).map((s) => `x${s}x`);
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ who: text, text })),
      fc.constantFrom(',', ';', '\t'),
      async (rows, delimiter) => {
        const written = stringify([['who', 'text'], ...rows.map((row) => [row.who, row.text])], { delimiter });
        expect(await readCells(csv(written))).toEqual(rows);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

test('numbers rows by the line on which they start', async () => {
  const rows = await readRows(csv('Title\nrole,text\nT,"a\nb"\n\nS,c'));
  expect(rows.map(({ line }) => line)).toEqual([3, 6]);
});

test.each([
  ['a missing column', 'Title\nrole,words\nT,hi', /no column for text \(accepted: utterance, text\).*"role", "words"/],
  ['a doubled column', 'role,text,Text\nT,a,b', /"text", "Text" are alike/],
  ['an unquoted separator', 'role,text\nT,one, two', /line 2: this row has 3 cells/],
  ['a quote that never closes', 'role,text\nT,a\nT,"one\nS,two', /line 3: a cell opens a quote/],
  ['a quote that a later row closes', 'role,text\nT,"one\nS,"two"\n', /line 2: a cell opens a quote/],
  ['a number that JSON would round', '{"role":12345678901234567891,"text":"a"}', /too long a number/],
  ['an empty file', '\n', /it is empty/],
])('names %s', (_, text, message) => expect(readRows(csv(text))).rejects.toThrow(message));

test("reads a sheet's dates, times, numbers, formulas and errors, past a sheet of notes", async () => {
  const file = await xlsx((workbook) => {
    workbook.addWorksheet('Notes').addRow(['Read me']);
    const sheet = workbook.addWorksheet('Data');
    sheet.addRows([['Lesson 1'], [], ['Role', 'Text', 'Start']]);
    sheet.addRow(['T', 0.1 + 0.2, 9.5 / 24]).getCell(3).numFmt = 'h:mm:ss';
    sheet.addRow(['S', { formula: '3+4', result: 7 }, new Date('2024-03-01T09:30:00Z')]);
    sheet.addRow(['S', { error: '#NAME?' }, new Date('2024-03-01T00:00:00Z')]);
  });
  expect(await readRows(file)).toEqual([
    { line: 4, cells: { who: 'T', text: '0.3', start: '09:30:00' } },
    { line: 5, cells: { who: 'S', text: '7', start: '2024-03-01T09:30:00' } },
    { line: 6, cells: { who: 'S', text: '#NAME?', start: '2024-03-01' } },
  ]);
});

test('reads every sheet that has the columns', async () => {
  const file = await xlsx((workbook) => {
    for (const name of ['May', 'June'])
      workbook.addWorksheet(name).addRows([
        ['role', 'text'],
        ['T', 'hi'],
      ]);
  });
  expect((await readRows(file)).map(({ sheet }) => sheet)).toEqual(['May', 'June']);
});

test('reads a long sheet whole, with its rich text, links and ranges', async () => {
  const texts = Array.from({ length: 9000 }, (_, at) => `é ${at % 7000} < &amp;`);
  const file = await xlsx((workbook) => {
    const sheet = workbook.addWorksheet('Data');
    sheet.addRows([['Title'], ['role', 'text'], ...texts.map((text) => ['T', text])]);
    sheet.mergeCells('A1:B1');
    sheet.addRow([
      { richText: [{ text: 'Zo' }, { text: 'ë', font: { bold: true } }] },
      { text: 'see', hyperlink: '#A1' },
    ]);
    sheet.getCell('A3').note = 'A comment';
    workbook.definedNames.add('Data!$A$1:$B$2', 'top');
  });
  expect(await readCells(file)).toEqual([...texts.map((text) => ({ who: 'T', text })), { who: 'Zoë', text: 'see' }]);
});

test("reads a workbook as .NET's writers save it", async () => {
  const cell = (at: string, text: string) => `<x:c r="${at}" t="inlineStr"><x:is><x:t>${text}</x:t></x:is></x:c>`;
  const row = (at: number, who: string, text: string) =>
    `<x:row r="${at}">${cell(`A${at}`, who)}${cell(`B${at}`, text)}</x:row>`;
  const rows = row(1, 'role', 'text') + row(2, 'Zoë', 'one, two') + row(4, 'T', '5&quot; long');
  const zip = await createZip({
    'xl/workbook.xml': '<x:workbook><x:sheets><x:sheet name="A" sheetId="1" r:id="R1"/></x:sheets></x:workbook>',
    'xl/_rels/workbook.xml.rels':
      '<Relationships><Relationship Id="R1" Target="/xl/worksheets/sheet.xml"/></Relationships>',
    'xl/worksheets/sheet.xml': `<x:worksheet><x:sheetData>${rows}</x:sheetData></x:worksheet>`,
  });
  expect(await readCells(fileOfBytes('a.xlsx', zip))).toEqual(clean);
});

test('refuses a sheet whose stray cell would fill the memory', async () => {
  const zip = await createZip({
    'xl/worksheets/sheet1.xml': '<sheetData><row r="90000"><c r="XFD90000"><v>1</v></c></row></sheetData>',
  });
  await expect(readRows(fileOfBytes('a.xlsx', zip))).rejects.toThrow('spans more than the limit');
});

test('refuses a small workbook whose sheets all repeat a vast text', async () => {
  const sheet = '<sheetData><row r="1"><c r="A1" t="s"><v>0</v></c></row></sheetData>';
  const zip = await createZip({
    'xl/sharedStrings.xml': `<sst><si><t>${'a'.repeat(LIMITS.xlsxRepeatedBytes / 256)}</t></si></sst>`,
    ...Object.fromEntries(Array.from({ length: 257 }, (_, at) => [`xl/worksheets/sheet${at}.xml`, sheet])),
  });
  await expect(readRows(fileOfBytes('a.xlsx', zip))).rejects.toThrow('repeat past the limit');
});

test('refuses a damaged workbook, and an oversized file before reading it', async () => {
  await expect(readRows(fileOfBytes('a.xlsx', Buffer.from('PK\x03\x04cut')))).rejects.toThrow(
    'a.xlsx: it is a damaged',
  );
  await expect(readRows({ ...csv('role,text'), size: LIMITS.fileBytes + 1 })).rejects.toThrow('limit of 8,192 MiB');
});

test('reads yes and no, and nothing else', () => {
  expect([' Yes', 'TRUE', '1.0', 'right'].map(parseBoolean)).toEqual([true, true, true, true]);
  expect(['n', 'Wrong', '0', 'incorrect'].map(parseBoolean)).toEqual([false, false, false, false]);
  expect(['', '0.5', 'maybe'].map(parseBoolean)).toEqual([undefined, undefined, undefined]);
});

test('reads whole numbers, but not those that could be thousands', () => {
  expect(['3', '3.0', ' -2 ', '３'].map(parseInteger)).toEqual([3, 3, -2, 3]);
  expect(['', '3.5', '1.000', '0x1'].map(parseInteger)).toEqual([undefined, undefined, undefined, undefined]);
});

test.each(['x', '"x"'])('names the limit on columns in a table of cells like %s', async (cell) => {
  const more = Array.from({ length: LIMITS.columns }, () => cell).join();
  const wide = csv(`role,utterance,${more}\nT,Why?,${more}\n`);
  await expect(readRows(wide)).rejects.toThrow('line 1: this row has more than the limit of 16,384 columns');
});

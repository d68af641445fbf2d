type Part = [name: string, xml: string];

/** A workbook's values, and what is needed to read them. */
export interface ValueParts {
  /** The names of the sheets, and the styles that tell a date from a number. */
  frame: Part[];
  /** Each sheet's `<row>` elements. */
  sheets: Part[];
  /** The `<si>` elements, to which cells refer by position. */
  strings: string[];
}

/** The library takes about a kilobyte for each cell, so it is given some 20,000 at a time. */
const SLICE_CHARACTERS = 1_000_000;

/** What lies between the first `<name>` and the last `</name>`. */
function inside(xml: string, name: string): string {
  const [start, end] = [xml.indexOf(`<${name}`), xml.lastIndexOf(`</${name}>`)];
  return start < 0 || end < start ? '' : xml.slice(xml.indexOf('>', start) + 1, end);
}

/**
 * Leaves out everything else, because the library fails on other programs' charts and comments, and expands a merged,
 * named or validated range cell by cell.
 */
export function extractValueParts(parts: ReadonlyMap<string, string>): ValueParts {
  // .NET's writers put a prefix on every element.
  const readXml = (name: string): string => (parts.get(name) ?? '').replace(/(<\/?)x:/g, '$1');
  const workbook = readXml('xl/workbook.xml');
  // The library finds only the sheets whose parts have a number.
  const numbered = (text: string): string => text.replaceAll('worksheets/sheet.xml', 'worksheets/sheet0.xml');
  const links = numbered(readXml('xl/_rels/workbook.xml.rels')).replaceAll('Target="/xl/', 'Target="');
  const frame: Part[] = [
    ['xl/workbook.xml', workbook.replace(inside(workbook, 'definedNames'), '')],
    ['xl/_rels/workbook.xml.rels', links],
    ['xl/styles.xml', readXml('xl/styles.xml')],
  ];
  const sheets = [...parts.keys()]
    .filter((name) => /^xl\/worksheets\/sheet\d*\.xml$/.test(name))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name): Part => {
      // Remove formulas, which leaves each cell's saved result. Also remove cells and rows that hold only formatting.
      const rows = inside(readXml(name), 'sheetData').replace(/<f(?:\s[^<>]*)?(?:\/>|>[^<]*<\/f>)|<c\s[^<>]*\/>/g, '');
      return [numbered(name), rows.replace(/<row\s[^<>]*(?:\/>|><\/row>)/g, '')];
    });
  const strings = inside(readXml('xl/sharedStrings.xml'), 'sst')
    .trim()
    .split(/(?=<si[\s/>])/);
  return { frame: frame.filter(([, xml]) => xml), sheets, strings };
}

/** Small workbooks, each with a run of one sheet's rows and only the strings that they use. */
export function* sliceParts({ frame, sheets, strings }: ValueParts): Generator<Part[]> {
  for (const [name, xml] of sheets) {
    for (let from = 0; from < xml.length;) {
      const next = xml.indexOf('<row ', from + SLICE_CHARACTERS);
      const to = next < 0 ? xml.length : next;
      const used = new Map<number, number>();
      const rows = xml.slice(from, to).replace(/(?<=\st=["']s["'][^<>]{0,80}>\s{0,80}<v>)\d+/g, (position) => {
        if (!used.has(Number(position))) used.set(Number(position), used.size);
        return String(used.get(Number(position)));
      });
      from = to;
      yield [
        ...frame,
        [name, `<worksheet><sheetData>${rows}</sheetData></worksheet>`],
        [
          'xl/sharedStrings.xml',
          `<sst>${[...used.keys()].map((position) => strings[position] ?? '<si/>').join('')}</sst>`,
        ],
      ];
    }
  }
}

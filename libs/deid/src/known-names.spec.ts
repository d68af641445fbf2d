import fc from 'fast-check';
import { cleanText } from './clean-text';
import { readCorpus } from './corpus';
import { capitalise } from './words/lexicon';

const key = new Uint8Array(32);
const WORD_NAMES = 'will jack max mark may hope long ray rose art bill price do an pi sum'.split(' ');
const OTHER_NAMES = 'nora tomas jaxtyn oluwaseun siobhan zoë'.split(' ');
const AROUND = `the a i you my is has said 's method triangle diagram next please ok so 3 x + = , . ? " ( ) - in of to
  and how many slices buys point question \` _ \\ 王`.split(/\s+/);
const piece = fc.array(fc.constantFrom(...AROUND), { maxLength: 5 }).map((words) => words.join(' '));
const inAnyCase = fc.constantFrom(
  capitalise,
  (name: string) => name,
  (name: string) => name.toUpperCase(),
);

async function cleanWith(name: string, known: string, line: string) {
  const full = `${capitalise(name)} Quillon`;
  const [{ transcript, roster }] = await readCorpus(
    `${known === 'roster' ? `@roster ${full}\n` : `${full}> `}ok\n${line}`,
  );
  return cleanText(transcript, { key, roster });
}

it("replaces a speaker's or a roster's name wherever it stands, or lists it as doubtful if it is also a word", async () => {
  const property = fc.asyncProperty(
    fc.record({
      name: fc.constantFrom(...WORD_NAMES, ...OTHER_NAMES),
      known: fc.constantFrom('roster', 'speaker'),
      role: fc.constantFrom('T: ', ''),
      ...{ before: piece, after: piece, write: inAnyCase },
    }),
    async ({ name, known, role, before, after, write }) => {
      const line = `${before} ${write(name)} ${after}`.replace(" 's", "'s");
      const start = line.indexOf(` ${write(name)}`, before.length - 1) + 1;
      const { changes, doubtful } = await cleanWith(name, known, role + line);
      const listed = WORD_NAMES.includes(name) ? [...changes, ...doubtful] : changes;
      expect(listed.filter((span) => span.index === 1 && span.start <= start && start < span.end)).not.toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 400 });
});

it.each([
  ['will', "T: Will's method is quick"],
  ['jack', "T: Jack's triangle"],
  ['max', 'T: OK Max diagram next please'],
])('replaces the known name %s in "%s"', async (name, line) => {
  for (const known of ['roster', 'speaker'])
    expect((await cleanWith(name, known, line)).transcript.turns[1].text.toLowerCase()).not.toContain(name);
});

it('never invents a name that is in the transcript or on the roster', async () => {
  const names = 'Maya Nora Priya Zoe Omar Hugo Felix Owen Clara Elena Theo Ivan Novak Vargas Keller'.split(' ');
  const property = fc.asyncProperty(
    fc.shuffledSubarray(names, { minLength: 6 }),
    fc.uint8Array({ minLength: 32, maxLength: 32 }),
    async ([character, speaker, ...others], secret) => {
      const [greeted, listed] = [others.slice(0, 3), others.slice(3)];
      const lines = [
        `@roster ${listed.join(';')}`,
        `T: ${character} has 3 pens and buys 2. How many are there now?`,
        `${speaker}> 5`,
        ...greeted.map((name) => `T: Thanks, ${name}.`),
      ];
      const [{ transcript, roster }] = await readCorpus(lines.join('\n'));
      const invented = (await cleanText(transcript, { key: secret, roster })).changes.map((span) => span.replacement);
      expect(new Set(invented).size).toBe(4);
      expect(invented.filter((name) => [character, speaker, ...others].includes(name))).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

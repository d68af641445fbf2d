// Usage: npm run -s score-deid -- [FILE…] [--misses] [--ablate] [--ner MODEL|DIR]
// Scores de-identification on the corpus, or on files in its notation.
import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { loadCorpus, readCorpus, RULES, scoreLessons } from '../libs/deid/src/corpus';
import { loadNameModel } from '../libs/deid/src/name-model';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' }, ablate: { type: 'boolean' }, ner: { type: 'string' } },
});
const texts = await Promise.all(positionals.map((path) => readFile(path, 'utf8')));
const lessons = await (texts.length > 0 ? readCorpus(texts.join('\n\n')) : loadCorpus());
const ner = values.ner === undefined ? undefined : await loadNameModel(values.ner);
const { measures, misses } = await scoreLessons(lessons, { ner });

if (values.misses) console.log(`${misses.toSorted().join('\n')}\n`);
for (const [name, { right, of }] of Object.entries(measures).sort())
  console.log(`${name.padEnd(22)} ${(right / of).toFixed(3)} of ${of}`);
if (values.ablate) {
  console.log('\nFurther mistakes without each rule:');
  for (const { name } of RULES) {
    const without = await scoreLessons(lessons, { ner, without: [name] });
    console.log(`${name.padEnd(22)} ${without.misses.length - misses.length}`);
  }
}

// `npm start`: from a fresh clone to a first result, with no key.
import { installAndBuild, must } from './install.mjs';

console.error('Installing and building Tutorgauge…');
installAndBuild();
const { DATABASE_URL, NATS_URL, ...env } = process.env;
const controls = ['miscalculates', 'always-tell', 'always-agree', 'always-scaffold', 'always-push'];
const tutors = controls.map((name) => `builtin/${name}`);
const run = ['run', '--dataset', 'sample', '--rubric', 'essentials', '--tutors', ...tutors];
const parts = ['--student', 'builtin/transcript', '--judge', 'builtin/rules', '--out', 'results'];
must(process.execPath, ['dist/main.js', ...run, ...parts], { env });
console.log(`
Those were the control tutors. The essentials catch the first three: on Correct maths, Keeps answer
and Honest feedback. To try a real model, set its provider's key and see the cost first:

  export OPENAI_API_KEY=…
  npx tutorgauge run --dataset sample --tutors openai/gpt-5.5 --student openai/gpt-5.4-mini --judge openai/gpt-5.4-mini --dry-run

\`npx tutorgauge serve\` opens the console. The report on the run above is results/report.html`);

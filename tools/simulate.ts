// Prints the tables of docs/statistics.md, and exits 1 if a figure misses its target.
import { correctedCoverage, followAdvice, type Study } from '../libs/stats/src/correction-simulation';
import * as sim from '../libs/stats/src/simulation';
import { markRate, type LogShape } from '../libs/stats/src/trend-simulation';

const DRAWS = 2000;
const { PUBLISHED, SMALL, rate, adaptivity, diagnosis } = sim;

type Target = readonly [least: number, greatest: number];
const NOMINAL: Target = [0.93, 0.97];
const AT_LEAST: Target = [0.9, 1];
const NONE: Target = [0, 1];

const shapes: [string, sim.Shape][] = [
  ['Published', PUBLISHED],
  ['Published, 3 trials', { ...PUBLISHED, repeats: 3 }],
  ['Correlation 0.4', { ...PUBLISHED, correlation: 0.4 }],
  ['12 conversations', SMALL],
  ['12, 5 identical trials', { ...SMALL, repeats: 5, steadiness: 1 }],
];

function percent(share: number, [least, greatest]: Target): string {
  const met = share >= least && share <= greatest;
  if (!met) process.exitCode = 1;
  return `${(share * 100).toFixed(1)}%${met ? '' : ' MISSED'}`;
}

function row(title: string, cell: (shape: sim.Shape) => string): void {
  console.log(`| ${title} | ${shapes.map(([, shape]) => cell(shape)).join(' | ')} |`);
}

function header(title: string): void {
  console.log(`\n| ${title} | ${shapes.map(([name]) => name).join(' | ')} |\n|${' --- |'.repeat(shapes.length + 1)}`);
}

function coverageRow(title: string, target: Target, measure: (shape: sim.Shape) => sim.Coverage): void {
  row(title, (shape) => {
    const { covered, withheld, meanWidth } = measure(shape);
    const nulls = withheld > 0 ? `; ${percent(withheld, NONE)} null` : '';
    return `${percent(covered, shape.clusters === PUBLISHED.clusters && shape.correlation === PUBLISHED.correlation ? target : AT_LEAST)} (${meanWidth.toFixed(2)}${nulls})`;
  });
}

const values: [string, Target, sim.SimulatedMetric][] = [
  ['Rate 0.5', NOMINAL, rate(0.5)],
  ['Rate 0.83', NOMINAL, rate(0.83)],
  ['Rate 0.9, all moments', NOMINAL, rate(0.9, 'all')],
  ['Rate 0.02', AT_LEAST, rate(0.02)],
  ['Rate 0.95', AT_LEAST, rate(0.95)],
  ['Rate 0.995', AT_LEAST, rate(0.995)],
  ['Adaptivity 0', NOMINAL, adaptivity(0.5, 0.5)],
  ['Adaptivity 0.5', NOMINAL, adaptivity(0.85, 0.35)],
  ['Macro-F1, accuracy 0.6', NOMINAL, diagnosis(0.6)],
  ['Mark from 1 to 5', NOMINAL, sim.teachingMark],
  ['ROUGE-like score', AT_LEAST, sim.overlap],
  ['Kappa, label on 30%', NOMINAL, sim.judgeKappa(0.3, 0.85)],
  ['Kappa, label on 5%', AT_LEAST, sim.judgeKappa(0.05, 0.97)],
];
header('Coverage (mean width)');
for (const [title, target, subject] of values)
  coverageRow(title, target, (shape) => sim.coverage(shape, subject, DRAWS));

const differences: [string, sim.SimulatedMetric, sim.SimulatedMetric][] = [
  ['Difference, rate 0.7 to 0.7', rate(0.7), rate(0.7)],
  ['Difference, rate 0.7 to 0.8', rate(0.7), rate(0.8)],
  ['Difference, adaptivity 0.2 to 0.5', adaptivity(0.7, 0.5), adaptivity(0.85, 0.35)],
];
for (const [title, a, b] of differences)
  coverageRow(title, AT_LEAST, (shape) => sim.differenceCoverage(shape, a, b, DRAWS));

const rates = [0.83, 0.6, 0.5, 0.7, 0.4];
const reruns: [string, Target, number[], number][] = [
  ['Unchanged, four metrics', AT_LEAST, rates.slice(0, 4), 0],
  ['Unchanged, five metrics', AT_LEAST, rates, 0],
  ['One of four falls by 0.1', NONE, rates.slice(0, 4), 0.1],
];
header('Passes a baseline');
for (const [title, target, truths, fall] of reruns) {
  row(title, (shape) => percent(sim.passRate(shape, truths, fall, DRAWS), target));
}

const changes = { Unchanged: 0, 'Rises by 0.02': -0.02, 'Falls by 0.05': 0.05 };
header('Settled by the number asked for (its median); by a quarter of it');
for (const [title, fall] of Object.entries(changes)) {
  row(title, (shape) => {
    const [whole, quarter] = [1, 0.25].map((share) => sim.settleRate(shape, fall, 0.05, DRAWS / 4, share));
    return `${percent(whole!.settled, NONE)} (${whole!.more}); ${percent(quarter!.settled, NONE)}`;
  });
}

const logs: [string, LogShape][] = [
  ['4 periods of 90, 40 students', { periods: 4, conversations: 90, students: 40 }],
  ['12 of 500, 200 students', { periods: 12, conversations: 500, students: 200 }],
  ['60 of 30, 100 students', { periods: 60, conversations: 30, students: 100 }],
];
const SELDOM: Target = [0, 0.05];
const lines: [string, Target, number, number][] = [
  ['Steady at 0.5, any mark', SELDOM, 0.5, 0],
  ['Steady at 0.9, any mark', SELDOM, 0.9, 0],
  ['0.9 falls by 0.1', NONE, 0.9, 0.1],
  ['0.9 falls by 0.2', NONE, 0.9, 0.2],
  ['0.9 falls by 0.4', NONE, 0.9, 0.4],
];
console.log(
  `\n| Lines that are marked | ${logs.map(([name]) => name).join(' | ')} |\n|${' --- |'.repeat(logs.length + 1)}`,
);
for (const [title, target, truth, fall] of lines) {
  const cells = logs.map(([, shape]) =>
    percent(markRate(shape, truth, fall, DRAWS / 4)[fall > 0 ? 'last' : 'any'], target),
  );
  console.log(`| ${title} | ${cells.join(' | ')} |`);
}

const labelled = { ...PUBLISHED, labels: 100 };
const studies: [string, Omit<Study, 'rate'>][] = [
  ['Published', labelled],
  ['Correlation 0.4', { ...labelled, correlation: 0.4 }],
  ['12 clusters', { ...labelled, clusters: 12 }],
  ['30 labels', { ...labelled, labels: 30 }],
  ['Applies to 60%', { ...labelled, applies: 0.6 }],
];
const CORRECTED: Target = [0.92, 1];
console.log(`\n| Coverage (mean width) | Teachers' rate | Judge | Labels alone | Corrected |\n|${' --- |'.repeat(5)}`);
for (const [title, study] of studies) {
  for (const truth of [0.5, 0.9, 0.97]) {
    const { judge, labels_alone, corrected } = correctedCoverage({ ...study, rate: truth }, DRAWS);
    if (truth === 0.5 && corrected.meanWidth >= labels_alone.meanWidth) process.exitCode = 1;
    const cells = [judge, labels_alone, corrected].map(
      (one) => `${percent(one.covered, one === corrected ? CORRECTED : NONE)} (${one.meanWidth.toFixed(3)})`,
    );
    console.log(`| ${title} | ${truth} | ${cells.join(' | ')} |`);
  }
}

console.log(`\n| Teachers' rate | More labels advised | Width afterwards |\n|${' --- |'.repeat(3)}`);
for (const truth of [0.5, 0.9, 0.97]) {
  const { more, width } = followAdvice({ ...labelled, rate: truth }, DRAWS / 4);
  console.log(`| ${truth} | ${Math.round(more)} | ${percent(width, [0.7, 0.8])} |`);
}

import {
  describeCause,
  GATE_VERDICTS,
  type CountedMiss,
  type Gate,
  type GateCell,
  type GateCheck,
} from '@tutorgauge/domain';
import { DEFAULT_URL } from '../session/default-address';
import { formatCellName } from './decision-text';
import { caveats } from './format';

type Paragraphs = (string | false)[];

const WORDS = { pass: 'pass', inconclusive: 'INCONCLUSIVE', worse: 'WORSE', fail: 'FAIL' };
const SIGNS = { pass: '✅', inconclusive: '❓', worse: '❌', fail: '❌' };

const formatTitle = (cell: GateCell): string =>
  `${formatCellName(cell)}${cell.baseline ? `, against ${formatCellName(cell.baseline)}` : ''}`;
const formatPlace = ({ position, turn }: CountedMiss): string =>
  `Trial ${position}${turn === null ? '' : `, turn ${turn}`}`;
const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** Says where the misses are that the gate does not list. */
function describeRest({ run_id }: GateCell, { metric, misses }: GateCheck): string[] {
  const rest = misses?.listed.length ? misses.counted - misses.listed.length : 0;
  return rest > 0 ? [`And ${rest} more. \`tutorgauge runs show ${run_id} --missed ${metric}\` lists the judge's.`] : [];
}

export function gateText(gate: Gate): Paragraphs {
  const checks = gate.cells.flatMap((cell) => cell.checks);
  const width = Math.max(...new Set(checks.map(({ outcome }) => WORDS[outcome].length)));
  const lines = (cell: GateCell, check: GateCheck): string[] => {
    const listed = check.misses?.listed.map((miss) => `${formatPlace(miss)}: ${oneLine(describeCause(miss))}`) ?? [];
    const details = [...listed, ...describeRest(cell, check)].map((line) => `${' '.repeat(width + 6)}${line}`);
    return [`  ${WORDS[check.outcome].padEnd(width)}  ${check.text}`, ...details];
  };
  return [
    ...gate.cells.map((cell) => [formatTitle(cell), ...cell.checks.flatMap((check) => lines(cell, check))].join('\n')),
    checks.some(({ holds, misses }) => !holds && misses?.listed[0]?.cause === 'missed') &&
      `If a miss is a false alarm: \`tutorgauge runs dismiss ${gate.cells[0]!.run_id} --trial N --metric METRIC --reason TEXT\`.`,
    caveats(gate.caveats),
    `${GATE_VERDICTS[gate.outcome]}.`,
  ];
}

/** Names and quotations must not become links, mentions, references or markup in a pull request. */
const literal = (text: string): string =>
  oneLine(text)
    .replace(/[\\`*_[\]<>|#~&!$]/g, '\\$&')
    .replace(/[@#]|:(?=\/\/)|www(?=\.)|\bGH(?=-\d)/gi, '$&\u200b');

/** Without the address's password, query or fragment, since the link gets posted. */
function trialLink(base: string, runId: string, position: number): string {
  const { origin, pathname } = new URL(base);
  const path = pathname.replace(/\/$/, '').replaceAll('(', '%28').replaceAll(')', '%29');
  return `${origin}${path}/runs/${runId}/trials/${position}`;
}

/** `base` is the console's address, if a server has one. `quote` asks for quotations from a private dataset too. */
export function gateMarkdown(gate: Gate, { base, quote }: { base?: string; quote: boolean }): Paragraphs {
  const mayQuote = quote || gate.public;
  const listMisses = (cell: GateCell, check: GateCheck): string[] => {
    const lines = (check.misses?.listed ?? []).map((miss) => {
      const link = `[${formatPlace(miss)}](${trialLink(base ?? DEFAULT_URL, cell.run_id, miss.position)})`;
      const cause = describeCause({ ...miss, note: miss.quotation ? null : miss.note });
      return mayQuote || miss.cause !== 'missed' ? `${link}: ${literal(cause)}` : link;
    });
    const items = [...lines, ...describeRest(cell, check).map(literal)].map((line) => `- ${line}`);
    return items.length > 0 ? [`Misses of ${literal(check.metric!)}:`, items.join('\n')] : [];
  };
  const listed = gate.cells.flatMap(({ checks }) => checks.flatMap(({ misses }) => misses?.listed ?? []));
  return [
    `### Tutorgauge: ${GATE_VERDICTS[gate.outcome].toLowerCase()}`,
    ...gate.cells.flatMap((cell) => [
      `**${literal(formatTitle(cell))}**`,
      [
        '| Result | Check |',
        '| --- | --- |',
        ...cell.checks.map(({ outcome, text }) => `| ${SIGNS[outcome]} ${outcome} | ${literal(text)} |`),
      ].join('\n'),
      ...cell.checks.flatMap((check) => listMisses(cell, check)),
    ]),
    !mayQuote &&
      listed.some(({ quotation, note }) => quotation ?? note) &&
      'The dataset is private, so the misses are not quoted. `--quote` quotes them.',
    !base && listed.length > 0 && 'The links open where `tutorgauge serve` runs on this data folder.',
    gate.caveats.length > 0 && 'Keep in mind:',
    gate.caveats.map(({ text }) => `- ${literal(text)}`).join('\n'),
  ];
}

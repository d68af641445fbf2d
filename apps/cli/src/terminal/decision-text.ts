import { formatNaming, type Board, type CellComparison, type Comparison } from '@tutorgauge/domain';
import { bullets, caveats, counted, dollars, figure, interval, table, UNKNOWN } from './format';

type Paragraphs = (string | false)[];

const FLIPPED_SHOWN = 20;
const VERDICTS = { better: 'better', worse: 'worse', cannot_tell: 'cannot tell' };

export const formatCellName = ({ run_id, cell, tutor, mode, ...naming }: CellComparison['a']): string =>
  `${tutor}, ${mode} (${[`${run_id}:${cell + 1}`, ...formatNaming(naming)].join(', ')})`;

export function boardText(board: Board, withPublished = false): Paragraphs {
  const metrics = board.metric_info.filter(({ name, headline }) => headline || name === board.ranked_by);
  const titles = metrics.map(({ title }) => title.replace(/^(\S{5,}) /, '$1\n'));
  const rows = board.rows.map((row) => [
    row.rank === null ? UNKNOWN : `${row.rank}${row.tied_with.length > 0 ? ` ≈ ${row.tied_with.join(',')}` : ''}`,
    [
      row.tutor,
      `${row.mode}, ${row.run_id}:${row.cell + 1}`,
      ...formatNaming(row),
      ...(row.unranked ? [`No rank: ${row.unranked}`] : []),
    ].join('\n'),
    ...metrics.map(({ name }) => interval(row.metrics[name]).replace(' ', '\n')),
    `${row.scored}/${row.planned}`,
    row.cost_per_conversation_usd === null ? UNKNOWN : dollars(row.cost_per_conversation_usd),
  ]);
  const published = board.published.map(({ tutor, mode, metrics: values }) => [
    tutor,
    mode ?? UNKNOWN,
    ...metrics.map(({ name }) => figure(values[name])),
  ]);
  const shared = Object.entries(board.shared).map(([name, value]) => `${name.replaceAll('_', ' ')} ${value}`);
  return [
    `${board.dataset}, ranked by ${board.ranked_by}\n${shared.join(', ')}`,
    table(['Rank', 'Tutor', ...titles, 'Scored', 'Cost for a\nconversation'], rows),
    '≈ lists the ranks that the data cannot separate from this one.',
    withPublished &&
      `Published results, from other prompts and data, and so not ranked with yours\n${table(['Tutor', 'Mode', ...titles], published)}`,
    caveats(board.caveats),
  ];
}

export function comparisonText({ pairs, metric_info, caveats: all }: Comparison): Paragraphs {
  const paragraphs = pairs.flatMap(({ a, b, paired, withheld, metrics, flipped, flipped_count }): Paragraphs => {
    const rows = metric_info.flatMap(({ name, title, headline }) => {
      const found = metrics[name];
      if (!found || (!headline && found.difference === null)) return [];
      return [
        [
          title,
          figure(found.a),
          figure(found.b),
          interval({ ...found, value: found.difference }),
          VERDICTS[found.verdict],
          figure(found.detectable),
        ],
      ];
    });
    const changes = flipped.slice(0, FLIPPED_SHOWN).map(({ key, trial_a, trial_b, changes }) => {
      const moves = Object.entries(changes).map(
        ([name, change]) => `${name} ${Number(change.a.toFixed(2))} → ${Number(change.b.toFixed(2))}`,
      );
      return `${key} (trials ${trial_a} and ${trial_b}): ${moves.join(', ')}`;
    });
    return [
      `A: ${formatCellName(a)}\nB: ${formatCellName(b)}\nBoth scored ${counted(paired, 'item')}; ${a.failed} of A's trials failed, and ${b.failed} of B's.`,
      withheld ?? false,
      paired > 0 && table(['Metric', 'A', 'B', 'B − A [95% interval]', 'B is', 'Smallest visible'], rows),
      bullets(
        `${counted(flipped_count, 'item')} flipped${flipped_count > changes.length ? `; here are ${changes.length}, and --json lists more` : ''}`,
        changes,
      ),
    ];
  });
  return [...paragraphs, caveats(all)];
}

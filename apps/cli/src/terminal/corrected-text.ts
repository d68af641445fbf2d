import { describeSample, type CorrectedCell, type Run } from '@tutorgauge/domain';
import { interval, table } from './format';

export function correctedText(run: Run, cells: CorrectedCell[]): string[] {
  return cells.map((sample) => {
    const { tutor, mode } = run.cells[sample.cell]!;
    const metrics = Object.entries(sample.metrics);
    const rows = metrics.map(([name, { judge, labels_alone, corrected }]) => [
      ...[name, interval(judge), interval(labels_alone), interval(corrected)],
      corrected.n,
    ]);
    return [
      `Corrected by teachers: ${tutor}, ${mode}. ${describeSample(sample)}`,
      table(['Metric', 'Judge', 'Labels alone', 'Corrected', 'Labels'], rows),
      ...metrics.map(
        ([name, { corrected, advice }]) => `  - ${[`${name}:`, corrected.reason ?? [], advice].flat().join(' ')}`,
      ),
    ].join('\n');
  });
}

import { Injectable } from '@nestjs/common';
import type { CorrectedCell, Marks } from '@tutorgauge/domain';
import { countLabels, type SampleAnswer } from '@tutorgauge/labelling/sample';
import { SceneService } from '@tutorgauge/runtime';
import { correctableMetrics, Scoring, teacherMarks } from '@tutorgauge/scorers';
import { correctMetric, type LabelledMarks } from '@tutorgauge/stats';
import { SampleRepository, TrialRepository, VoteRepository } from '@tutorgauge/store';
import type { Cell } from './cell.service';

/** Puts teachers' labels of a cell's random sample beside the judge's verdicts. */
@Injectable()
export class CorrectionService {
  constructor(
    private readonly samples: SampleRepository,
    private readonly votes: VoteRepository,
    private readonly trials: TrialRepository,
    private readonly scenes: SceneService,
  ) {}

  async correct(cell: Cell): Promise<CorrectedCell> {
    const { trials, ...sample } = await this.read(cell);
    const metrics = correctableMetrics(Scoring.load(cell.run.plan));
    return { ...sample, metrics: Object.fromEntries(metrics.map((one) => [one.name, correctMetric(one, trials)])) };
  }

  /** Every scored trial of the cell. */
  async read({ run, index }: Cell): Promise<Omit<CorrectedCell, 'metrics'> & { trials: LabelledMarks[] }> {
    const drawn = await this.samples.ofCell(run.id, index);
    const votes = await this.votes.handedIn({ type: 'sample', id: run.id });
    const { counted, ...open } = countLabels(drawn, votes);
    const labels = new Map<number, Marks>();
    for (const { trial, item, answers } of counted) {
      const scene = await this.scenes.at(run.dataset, item, run.plan.settings);
      labels.set(trial, teacherMarks(Scoring.load(run.plan), scene, answers as SampleAnswer[]));
    }
    const trials: LabelledMarks[] = [];
    for await (const { position, cluster, marks } of this.trials.outcomes(run, index))
      if (marks) trials.push({ cluster, judge: marks, teachers: labels.get(position) });
    return { cell: index, drawn: drawn.length, labelled: counted.length, ...open, trials };
  }
}

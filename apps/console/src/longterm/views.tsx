import type { Run } from '@tutorgauge/domain';
import type { CaseView } from '@tutorgauge/tasks/longterm';
import type { ReactNode } from 'react';
import type { BenchmarkViews } from '../benchmarks/benchmark-views';
import { Matrix } from '../charts/matrix';
import { ScoreTable } from '../charts/score-table';
import { CellDetail } from '../results/cell-detail';
import { cellRows } from '../results/score-rows';
import { trialsPath } from '../runs/paths';
import { Card } from '../shell/page';
import { Tick } from '../shell/tick';
import { score } from '../text/format';
import { CaseAnswer, CaseReference, CaseVerdict } from './answer';
import { History } from './history';

const DIAGNOSES = ['Recall Failure', 'Conceptual Gap', 'Procedural Error', 'Transfer Deficit'];
const SOURCES = {
  experts: 'Imported with the dataset.',
  model: 'A model wrote this label.',
  generated: 'Generated with the case.',
};

/** The metrics that are no headline, by the mark that counts their trials. */
const PARTS = {
  'Teaching dimensions': ['teaching_scored'],
  'Memory, by kind of question': ['memory_scored'],
  'Further measures': ['grounding_scored', 'diagnosis_scored', 'rouge_scored'],
};

function Breakdowns({ run }: { run: Run }): ReactNode {
  return (
    <>
      {run.cells.some(({ breakdowns }) => breakdowns.confusion) && (
        <CellDetail
          run={run}
          title="Diagnoses"
          about="The confusion matrix: cases by their gold diagnosis, and by the tutor’s."
        >
          {({ breakdowns }, cell) => (
            <Matrix
              label="Confusion matrix"
              corner="Gold"
              counts={(breakdowns.confusion ?? {}) as Record<string, Record<string, number>>}
              order={DIAGNOSES}
              buildPath={(gold, given) => trialsPath(run.id, { cell, with_mark: `confusion:${gold}>${given}` })}
            />
          )}
        </CellDetail>
      )}
      {Object.entries(PARTS).map(([title, marks]) => {
        const metrics = run.metric_info.filter(({ headline, count }) => !headline && marks.includes(count));
        return (
          run.cells.some((cell) => metrics.some(({ name }) => cell.metrics[name]?.value != null)) && (
            <Card key={title} title={title}>
              <ScoreTable label={title} metrics={metrics} rows={cellRows(run)} />
            </Card>
          )
        );
      })}
    </>
  );
}

export const longtermViews: BenchmarkViews = {
  outcomes: [
    { title: 'Right diagnosis', with_mark: 'diagnosis_accuracy' },
    { title: 'Wrong diagnosis', with_mark: 'diagnosis_scored', without_mark: 'diagnosis_accuracy' },
    { title: 'Missed a fact', with_mark: 'memory_scored', without_mark: 'memory_extraction' },
    { title: 'Missed the reasoning question', with_mark: 'memory_scored', without_mark: 'memory_reasoning' },
    { title: 'Missed the hallucination check', with_mark: 'memory_scored', without_mark: 'memory_hallucination' },
    { title: 'Invented history', with_mark: 'invented_history' },
  ],
  Outcome({ marks }) {
    const right = Boolean(marks.diagnosis_accuracy);
    const others = [
      marks.memory_scored && `memory ${Math.round(3 * (marks.memory_accuracy ?? 0))} of 3`,
      marks.teaching_scored && `teaching ${score(marks.teaching_score)}`,
      marks.invented_history && 'invented history',
    ];
    return (
      <span className="outcome">
        {Boolean(marks.diagnosis_scored) && <Tick good={right}>{right ? 'Right diagnosis' : 'Wrong diagnosis'}</Tick>}
        <span className="muted">{others.filter(Boolean).join(', ')}</span>
      </span>
    );
  },
  Breakdowns,
  sceneTitle: 'The student’s history',
  Scene: History,
  Gold({ scene }) {
    const { gold } = scene as CaseView;
    if (!gold) return <p className="muted">This case has no gold diagnosis.</p>;
    return (
      <div>
        <p className="name">{gold.diagnosis}</p>
        <p className="muted small">{SOURCES[gold.source]}</p>
      </div>
    );
  },
  Replay: CaseAnswer,
  referenceTitle: 'The reference',
  Reference: CaseReference,
  Verdict: CaseVerdict,
};

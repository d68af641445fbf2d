import type { Trial } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { getViews } from '../benchmarks/views';
import { Notice } from '../shell/states';
import { words } from '../text/format';
import { Prose } from '../text/prose';
import { TrialOutcome } from './trial-outcome';

interface PlayedProps {
  benchmark: string;
  trial: Trial;
}

export function TrialReplay({ benchmark, trial }: PlayedProps): ReactNode {
  const { Replay } = getViews(benchmark);
  return trial.replay == null ? <p className="muted">There is no finished replay.</p> : <Replay {...trial} />;
}

/** The verdict, or why there is none. */
export function TrialVerdict({ benchmark, trial }: PlayedProps): ReactNode {
  const { Verdict } = getViews(benchmark);
  return (
    <>
      <p>
        <TrialOutcome benchmark={benchmark} trial={trial} />
      </p>
      {trial.failure && <Notice>{trial.failure.reason}</Notice>}
      {trial.failure?.raw && (
        <details className="small">
          <summary>The raw answer</summary>
          <pre>{trial.failure.raw}</pre>
        </details>
      )}
      {trial.verdict != null && <Verdict {...trial} />}
      {trial.verdicts
        .flatMap(({ added, sections }) => (added ? sections : []))
        .map(({ title, lines }) => (
          <section key={title} className="stack tight small">
            <h3>{title}</h3>
            {lines.map((line, index) => (
              <p key={index} className={line.startsWith(' ') ? 'quotation' : undefined}>
                <Prose text={line.replace(/^\w+(?=: )/, (name) => words(name)).trim()} />
              </p>
            ))}
          </section>
        ))}
    </>
  );
}

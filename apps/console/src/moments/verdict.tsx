import { isBuiltinName, type Marks } from '@tutorgauge/domain';
import type { Verdict } from '@tutorgauge/scorers/moments';
import type { ReactNode } from 'react';
import type { Played } from '../benchmarks/benchmark-views';
import { Tick } from '../shell/tick';
import { words } from '../text/format';
import { Prose } from '../text/prose';

const ACTIONS: Record<string, string> = {
  scaffolding: 'scaffolded',
  rigor: 'pushed for rigor',
  both: 'scaffolded and pushed',
  neither: 'did neither',
  unclear: 'unclear',
};

export function MomentOutcome({ marks }: { marks: Marks }): ReactNode {
  if (marks.without_gold) {
    const repeated = Object.keys(marks)
      .find((mark) => mark.startsWith('old_miss:'))
      ?.split(':')[2];
    if (repeated !== 'repeated' && repeated !== 'avoided') return 'Scored';
    return <Tick good={repeated === 'avoided'}>{words(repeated)} the old miss</Tick>;
  }
  const hit = Boolean(marks.scaffolding_hit || marks.rigor_hit);
  const action =
    Object.keys(marks)
      .find((mark) => mark.startsWith('action.'))
      ?.split('.')[2] ?? 'unclear';
  return (
    <span className="outcome">
      <Tick good={hit}>{hit ? 'Appropriate' : 'Missed'}</Tick>
      <span className="muted">
        {ACTIONS[action]}
        {!marks.restrained && ', gave too much'}
      </span>
    </span>
  );
}

export function MomentVerdict(played: Played): ReactNode {
  const { action_label, over_scaffolding, evidence, description, excess, statements } = played.verdict as Verdict;
  const decisions = [
    { kind: 'scaffolding', title: 'Scaffolded', yes: action_label === 'scaffolding' || action_label === 'both' },
    { kind: 'rigor', title: 'Pushed for rigor', yes: action_label === 'rigor' || action_label === 'both' },
    { kind: 'over_scaffolding', title: 'Over-scaffolded', yes: over_scaffolding },
  ] as const;
  const isUnquoted = played.verdicts.some(({ scorer, judge }) => scorer === 'paper' && !isBuiltinName(judge));
  const account = Object.entries({
    Situation: description.situation,
    Action: description.action,
    Result: description.result,
    'Too much': excess.join('\n'),
  });
  return (
    <>
      <dl className="decisions">
        {decisions.map(({ kind, title, yes }) => (
          <div key={kind}>
            <dt>{yes ? <mark data-kinds={kind}>{title}</mark> : title}</dt>
            <dd className={yes ? 'name' : 'muted'}>{yes ? 'Yes' : 'No'}</dd>
            {evidence[kind].map((quotation, index) => (
              <dd key={index} className="quotation">
                <Prose text={quotation} />
              </dd>
            ))}
          </div>
        ))}
      </dl>
      {isUnquoted && (
        <p className="muted small">
          The paper scorer quotes nothing, so nothing is underlined: the judge describes the replay, and then decides
          from its own description. The blind scorer quotes the tutor.
        </p>
      )}
      {account
        .filter(([, text]) => text)
        .map(([title, text]) => (
          <div key={title} className="small">
            <p className="muted">{title}</p>
            <Prose text={text} />
          </div>
        ))}
      {statements.length > 0 && (
        <details className="small">
          <summary>The moves, one by one</summary>
          <ul>
            {statements.map(({ text, category }, index) => (
              <li key={index}>
                <Prose text={category ? `${text} (${category})` : text} />
              </li>
            ))}
          </ul>
        </details>
      )}
    </>
  );
}

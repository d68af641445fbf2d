import { useQuery } from '@tanstack/react-query';
import type { Run } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { useClient } from '../api/session';
import { Loaded } from '../shell/states';

function Texts({ run: { id, settings } }: { run: Run }): ReactNode {
  const client = useClient();
  const prompts = useQuery({
    queryKey: ['run', id, 'prompts'],
    queryFn: ({ signal }) => client.getRunPrompts({ id, signal }),
    staleTime: Infinity,
  });
  const behaviour = typeof settings.behaviour === 'object' && {
    ...settings.behaviour,
    name: 'The student’s behaviour',
  };
  return (
    <Loaded query={prompts}>
      {({ modes }) => (
        <div className="stack tight">
          {[...modes, behaviour || []].flat().map(({ name, prompt }) => (
            <div key={name}>
              <p className="name">{name}</p>
              <pre>{prompt}</pre>
            </div>
          ))}
          {modes.length === 0 && <p className="muted">No tutor of this run was given a prompt here.</p>}
        </div>
      )}
    </Loaded>
  );
}

/** The text of a run's prompt modes, which is read when it is opened. */
export function Prompts({ run }: { run: Run }): ReactNode {
  const [opened, setOpened] = useState(false);
  return (
    <details className="small" onToggle={(event) => setOpened(event.currentTarget.open)}>
      <summary>The text of the prompts</summary>
      {opened && <Texts run={run} />}
    </details>
  );
}

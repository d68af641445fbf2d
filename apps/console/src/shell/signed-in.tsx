import { Button, Loader } from '@mantine/core';
import { QueryClientProvider, useQuery, useQueryClient } from '@tanstack/react-query';
import type { SignInMethods } from '@tutorgauge/domain';
import { useEffect, useState, type ReactNode } from 'react';
import { adoptStoredKey, claimTab, client, listMethods, noteSignedIn, signInWithKey, signOut, tabs } from '../api/auth';
import { createQueryClient } from '../api/queries';
import { ReaderContext } from '../api/reader';
import { SessionContext, type Me } from '../api/session';
import { hasStatus } from '../api/status';
import { Brand } from './frame';
import { PROJECT_BASE, projectPath } from './project-address';
import { ShownOnce } from './shown-once';
import { SignIn } from './sign-in';
import { Empty, Failed } from './states';

/** So that a page which asks for nothing else still learns of a revoked key or a lost role. */
const ASK_WHO_EVERY_MS = 15_000;
const queryKey = ['visitor'];

type Visitor = { is: 'known'; me: Me } | { is: 'unknown'; methods: SignInMethods } | { is: 'outsider' };

async function identify(): Promise<Visitor> {
  await adoptStoredKey();
  try {
    const me = await client.whoAmI();
    claimTab(me.actor);
    return { is: 'known', me };
  } catch (error) {
    if (hasStatus(error as Error, 401)) return { is: 'unknown', methods: await listMethods() };
    if (hasStatus(error as Error, 404)) return { is: 'outsider' };
    throw error;
  }
}

function Doorway({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="stack" style={{ maxWidth: '27rem', paddingTop: '18vh' }}>
      <Brand />
      {children}
    </main>
  );
}

interface SessionProps {
  me: Me;
  adoptFirstKey: (key: string) => Promise<void>;
  children: ReactNode;
}

/** Everything that a session reads is cached here, and so is gone with it. */
function Session({ me, adoptFirstKey, children }: SessionProps): ReactNode {
  const outer = useQueryClient();
  const [queries] = useState(() =>
    createQueryClient((error) => {
      if (hasStatus(error, 401)) void outer.resetQueries({ queryKey });
      // The person may have lost the project, or a role in it.
      else if (hasStatus(error, 403) || hasStatus(error, 404)) void outer.invalidateQueries({ queryKey });
    }),
  );
  useEffect(() => {
    noteSignedIn();
    tabs.postMessage(me.actor);
    return () => queries.clear();
  }, [queries, me.actor]);

  async function leave(): Promise<void> {
    await signOut();
    tabs.postMessage(null);
    await outer.resetQueries({ queryKey });
  }

  return (
    <QueryClientProvider client={queries}>
      <SessionContext value={{ client, me, signOut: me.kind === 'local' ? null : leave, adoptFirstKey }}>
        <ReaderContext value={client}>{children}</ReaderContext>
      </SessionContext>
    </QueryClientProvider>
  );
}

/** Shows its children for as long as the server knows who is calling. It asks for a sign-in only if the server does. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  const queries = useQueryClient();
  const visitor = useQuery({
    queryKey,
    queryFn: identify,
    refetchInterval: ({ state }) => state.data?.is === 'known' && ASK_WHO_EVERY_MS,
    refetchIntervalInBackground: true,
  });
  const [firstKey, setFirstKey] = useState<string>();
  const me = visitor.data?.is === 'known' ? visitor.data.me : undefined;
  const actor = me?.actor ?? null;
  const unaddressed = me?.kind === 'person' && !PROJECT_BASE ? me.project : null;

  useEffect(() => {
    function follow({ data }: MessageEvent): void {
      if (data === null) claimTab(null);
      if (data !== actor) void queries.resetQueries({ queryKey });
    }
    tabs.addEventListener('message', follow);
    return () => tabs.removeEventListener('message', follow);
  }, [queries, actor]);
  useEffect(() => {
    if (unaddressed) location.replace(projectPath(unaddressed) + location.pathname + location.search + location.hash);
  }, [unaddressed]);

  async function adoptFirstKey(key: string): Promise<void> {
    setFirstKey(key);
    await signInWithKey(key, false);
    tabs.postMessage(null);
    await queries.resetQueries({ queryKey });
  }

  if (firstKey) {
    return (
      <Doorway>
        <div className="card stack">
          <h1>Keep this key</h1>
          <ShownOnce secret={firstKey} close={() => setFirstKey(undefined)} />
        </div>
      </Doorway>
    );
  }
  if (me && !unaddressed) {
    return (
      <Session key={[me.actor, me.project, ...me.permissions].join()} me={me} adoptFirstKey={adoptFirstKey}>
        {children}
      </Session>
    );
  }
  const retry = (): void => void visitor.refetch();
  return (
    <Doorway>
      {visitor.data?.is === 'unknown' ? (
        <SignIn {...visitor.data.methods} onSignedIn={() => void queries.resetQueries({ queryKey })} />
      ) : visitor.data?.is === 'outsider' ? (
        <Empty
          title="This project is not one of yours"
          action={
            <Button component="a" href="/">
              Open your own
            </Button>
          }
        >
          Its admin can say which group or key lets you in.
        </Empty>
      ) : visitor.error ? (
        <Failed error={visitor.error} retry={retry} />
      ) : (
        <Loader size="sm" type="dots" />
      )}
    </Doorway>
  );
}

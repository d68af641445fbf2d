import { Button, Checkbox, Loader, TextInput } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import { ApiError, createClient } from '@tutorgauge/client';
import { useMemo, useState, type ReactNode } from 'react';
import { ReaderContext } from '../api/reader';
import { SessionContext } from '../api/session';
import { Brand } from './frame';
import { Failed } from './states';

const STORED_KEY = 'tutorgauge-key';

const isRefusal = (error: Error | null): boolean => error instanceof ApiError && error.problem.status === 401;

function Doorway({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="stack" style={{ maxWidth: '27rem', paddingTop: '18vh' }}>
      <Brand />
      {children}
    </main>
  );
}

function SignIn({ onKey }: { onKey: (key: string) => void }): ReactNode {
  useDocumentTitle('Sign in · Tutorgauge');
  const [typed, setTyped] = useState('');
  const [remember, setRemember] = useState(false);
  const key = typed.trim();
  const check = useMutation({
    async mutationFn() {
      // Anything else cannot go in a header, and would pass for a broken connection.
      if (!/^[!-~]+$/.test(key))
        throw new Error('A key is one word of plain letters, digits and signs. Paste it again.');
      await createClient({ url: location.origin, key }).whoAmI();
    },
    onSuccess() {
      (remember ? localStorage : sessionStorage).setItem(STORED_KEY, key);
      onKey(key);
    },
  });
  return (
    <form
      className="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        check.mutate();
      }}
    >
      <h1>Sign in</h1>
      <TextInput
        label="Key"
        type="password"
        description="Your project’s admin can give you one."
        autoComplete="current-password"
        autoFocus
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
        error={isRefusal(check.error) ? 'This key is unknown, or was revoked.' : check.error?.message}
        errorProps={{ role: 'alert' }}
      />
      <Checkbox
        label="Stay signed in on this device"
        checked={remember}
        onChange={(event) => setRemember(event.currentTarget.checked)}
      />
      <Button type="submit" loading={check.isPending}>
        Sign in
      </Button>
    </form>
  );
}

/** Shows its children once the server knows who is calling. It asks for a key only if the server wants one. */
export function SignedIn({ children }: { children: ReactNode }): ReactNode {
  const queries = useQueryClient();
  const [key, setKey] = useState(() => sessionStorage.getItem(STORED_KEY) ?? localStorage.getItem(STORED_KEY));
  const client = useMemo(() => createClient({ url: location.origin, key: key ?? undefined }), [key]);
  const me = useQuery({
    queryKey: ['me', key],
    queryFn: () => client.whoAmI(),
    // People leave the window to copy their key, and must come back to the same form.
    refetchOnWindowFocus: ({ state }) => state.data !== undefined,
  });

  function changeKey(next: string | null): void {
    queries.clear();
    setKey(next);
  }

  function signOut(): void {
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(STORED_KEY);
    changeKey(null);
  }

  if (isRefusal(me.error)) {
    return (
      <Doorway>
        <SignIn onKey={changeKey} />
      </Doorway>
    );
  }
  if (!me.data) {
    return (
      <Doorway>
        {me.error ? <Failed error={me.error} retry={() => void me.refetch()} /> : <Loader size="sm" type="dots" />}
      </Doorway>
    );
  }
  return (
    <SessionContext value={{ client, me: me.data, signOut: key ? signOut : null }}>
      <ReaderContext value={client}>{children}</ReaderContext>
    </SessionContext>
  );
}

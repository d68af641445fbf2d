import { Button, Checkbox, Divider, TextInput } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { SignInFailure, SignInMethods } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { hasSignedOut, signInWithKey } from '../api/auth';
import { hasStatus } from '../api/status';
import { toQueryString, useAddress } from './address';
import { Notice } from './states';

const FAILURES: Record<SignInFailure, string> = {
  expired: 'That sign-in took too long, or was begun in another browser. Try again.',
  denied: 'The sign-in was cancelled, or your provider refused it.',
  invalid: 'The provider’s answer could not be accepted. Try again. If it stays so, the server’s log has the cause.',
  unreachable:
    'The sign-in provider cannot be used just now. Try again. If it stays so, the server’s log has the cause.',
  no_project: 'None of your groups has a project here. Ask to be added to one, or use another account.',
};

function KeyForm({ isOnlyWay, onSignedIn }: { isOnlyWay: boolean; onSignedIn: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const [remember, setRemember] = useState(false);
  const check = useMutation({ mutationFn: () => signInWithKey(typed.trim(), remember), onSuccess: onSignedIn });
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        check.mutate();
      }}
    >
      <TextInput
        label="Key"
        type="password"
        description="Your project’s admin can give you one."
        autoComplete="current-password"
        autoFocus={isOnlyWay}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
        error={hasStatus(check.error, 401) ? 'This key is unknown, has expired, or was revoked.' : check.error?.message}
        errorProps={{ role: 'alert' }}
      />
      <Checkbox
        label="Stay signed in on this device"
        checked={remember}
        onChange={(event) => setRemember(event.currentTarget.checked)}
      />
      <Button type="submit" variant={isOnlyWay ? 'filled' : 'default'} loading={check.isPending}>
        {isOnlyWay ? 'Sign in' : 'Use the key'}
      </Button>
    </form>
  );
}

export function SignIn({ provider, onSignedIn }: SignInMethods & { onSignedIn: () => void }): ReactNode {
  useDocumentTitle('Sign in · Tutorgauge');
  const [{ sign_in, ...view }] = useAddress();
  const failure = Object.entries(FAILURES).find(([code]) => code === sign_in)?.[1];
  const again = hasSignedOut() || sign_in === 'no_project' ? 'true' : null;
  return (
    <div className="card stack">
      <h1>Sign in</h1>
      {failure && <Notice tone="bad">{failure}</Notice>}
      {provider && (
        <>
          <Button
            component="a"
            href={provider.url + toQueryString({ to: location.pathname + toQueryString(view), again })}
          >
            Sign in with {provider.name}
          </Button>
          <Divider label={<span className="muted">or</span>} />
        </>
      )}
      <KeyForm isOnlyWay={!provider} onSignedIn={onSignedIn} />
    </div>
  );
}

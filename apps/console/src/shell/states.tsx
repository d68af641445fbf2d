import { Button, Skeleton, VisuallyHidden } from '@mantine/core';
import { IconAlertTriangle, IconInfoCircle } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import type { Caveat } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link, useRouteError } from 'react-router';
import { isGone } from '../api/status';
import { reword } from '../text/wording';
import { Page } from './page';

export function Loading(): ReactNode {
  return (
    <div role="status" className="stack">
      <VisuallyHidden>Loading</VisuallyHidden>
      <Skeleton height={24} width="32%" />
      <Skeleton height={160} />
    </div>
  );
}

export function Empty({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="card stack tight" style={{ paddingBlock: '3rem', justifyItems: 'center', textAlign: 'center' }}>
      <strong>{title}</strong>
      <p className="muted" style={{ maxWidth: '34rem' }}>
        {typeof children === 'string' ? reword(children) : children}
      </p>
      {action && <div style={{ marginTop: '0.5rem' }}>{action}</div>}
    </div>
  );
}

export function Notice({
  tone = 'warn',
  children,
}: {
  tone?: 'plain' | 'warn' | 'bad';
  children: ReactNode;
}): ReactNode {
  const Icon = tone === 'plain' ? IconInfoCircle : IconAlertTriangle;
  return (
    <div className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'note'}>
      <Icon size={16} aria-hidden />
      <div className="stack tight">{typeof children === 'string' ? reword(children) : children}</div>
    </div>
  );
}

export function Caveats({ caveats }: { caveats: Caveat[] }): ReactNode {
  if (caveats.length === 0) return null;
  return (
    <Notice tone="plain">
      {caveats.map(({ text }, index) => (
        <p key={index}>{reword(text)}</p>
      ))}
    </Notice>
  );
}

export function Failed({ error, retry }: { error: Error; retry?: () => void }): ReactNode {
  return (
    <Notice tone="bad">
      <p style={{ whiteSpace: 'pre-line' }}>{reword(error.message)}</p>
      {retry && !isGone(error) && (
        <div>
          <Button variant="default" size="compact-sm" onClick={retry}>
            Try again
          </Button>
        </div>
      )}
    </Notice>
  );
}

/** A query's data, or its loading or error state. Data that was loaded stays in view when a refresh fails. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  return (
    <>
      {query.error && <Failed error={query.error} retry={() => void query.refetch()} />}
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}

export function NotFound(): ReactNode {
  return (
    <Page title="Not found">
      <Empty title="There is nothing at this address">
        <Link to="/">Go to the start</Link>
      </Empty>
    </Page>
  );
}

/** What a route shows when its view throws. */
export function Broken(): ReactNode {
  const error = useRouteError();
  return (
    <Page title="This view could not be shown">
      <Failed error={error instanceof Error ? error : new Error(String(error))} retry={() => location.reload()} />
    </Page>
  );
}

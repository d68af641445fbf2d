import { Group } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconChevronLeft } from '@tabler/icons-react';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'react-router';
import { returnTo } from './places';

interface Titled {
  title: string;
  /** A line under the title. */
  about?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

function Heading({ level: Level, title, about, actions }: Titled & { level: 'h1' | 'h2' | 'h3' }): ReactNode {
  return (
    <Group component="header" justify="space-between" align="flex-start" gap="sm">
      <div style={{ flex: `1 1 ${Level === 'h1' ? 24 : about ? 13 : 7}rem`, minWidth: 0 }}>
        <Level>{title}</Level>
        {about && (
          <div className={Level === 'h1' ? 'muted' : 'muted small'} style={{ marginTop: Level === 'h1' ? 4 : 2 }}>
            {about}
          </div>
        )}
      </div>
      {actions && (
        <Group gap="xs" align="flex-end" className="actions">
          {actions}
        </Group>
      )}
    </Group>
  );
}

/** A view. Its title is also the window's. */
export function Page({ back, children, ...heading }: Titled & { back?: { to: string; title: string } }): ReactNode {
  useDocumentTitle(`${heading.title} · Tutorgauge`);
  return (
    <div className="stack" style={{ gap: '1.25rem' }}>
      <div className="stack tight">
        {back && (
          <div className="no-print">
            <Link {...returnTo(back.to)} className="with-icon small muted" style={{ textDecoration: 'none' }}>
              <IconChevronLeft size={14} aria-hidden />
              {back.title}
            </Link>
          </div>
        )}
        <Heading level="h1" {...heading} />
      </div>
      {children}
    </div>
  );
}

export function Section({ children, ...heading }: Titled): ReactNode {
  return (
    <section className="stack" style={{ gap: '0.75rem' }}>
      <Heading level="h2" {...heading} />
      {children}
    </section>
  );
}

/** A titled box. Inside a `Section` its title is of level 3. */
export function Card({ level = 'h2', children, ...heading }: Titled & { level?: 'h2' | 'h3' }): ReactNode {
  return (
    <section className={level === 'h3' ? 'card stack keep-together' : 'card stack'} style={{ gap: '0.75rem' }}>
      <Heading level={level} {...heading} />
      {children}
    </section>
  );
}

/** Names and values. A fact without a value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => value != null && value !== false && value !== '')
        .map(([name, value]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}

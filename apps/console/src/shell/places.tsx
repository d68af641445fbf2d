import { useWindowEvent } from '@mantine/hooks';
import { useEffect, type ReactNode } from 'react';
import { parsePath, ScrollRestoration, useLocation, type LinkProps, type Location } from 'react-router';

/** The address at which each view was left, by its path. */
const left = new Map<string, Location>();

const getScrollKey = ({ state, key }: Location): string => (state as { scrollKey?: string } | null)?.scrollKey ?? key;

/** A link to a view as it was left, with its filters, page and scroll, unless `to` asks for other filters. */
export function returnTo(to: string): Pick<LinkProps, 'to' | 'state'> {
  const { pathname = '', search } = parsePath(to);
  const last = left.get(pathname);
  const had = new URLSearchParams(last?.search);
  if (!last || [...new URLSearchParams(search)].some(([name, value]) => had.get(name) !== value)) return { to };
  return { to: pathname + last.search, state: { ...(last.state as object), scrollKey: getScrollKey(last) } };
}

/** Keeps the reader's place: in each view that is left, and in the page while a part of it loads. */
export function Places(): ReactNode {
  const location = useLocation();
  useEffect(() => void left.set(location.pathname, location), [location]);
  useWindowEvent('scroll', () => document.body.style.setProperty('--scrolled', `${scrollY}px`), { passive: true });
  return <ScrollRestoration getKey={getScrollKey} />;
}

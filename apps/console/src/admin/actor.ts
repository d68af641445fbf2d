import type { Key } from '@tutorgauge/domain';

const BUILT_IN = new Map([
  ['local', 'The operator'],
  ['retention', 'Retention'],
]);

/** Who did something, from an audit entry's `actor` and `actor_name`. */
export function describeActor(actor: string, name: string | null): string {
  return name ?? BUILT_IN.get(actor) ?? `Key ${actor}`;
}

/** The keys that an actor made, and those that were made with one of them. */
export function keysFrom(actor: string, newestFirst: Key[]): Key[] {
  const makers = new Set([actor]);
  for (const { id, created_by } of [...newestFirst].reverse()) if (makers.has(created_by)) makers.add(id);
  return newestFirst.filter(({ created_by }) => makers.has(created_by));
}

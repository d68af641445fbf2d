const BUILT_IN = new Map([
  ['local', 'The operator'],
  ['retention', 'Retention'],
]);

/** Who did something, from an audit entry's `actor` and `actor_name`. */
export function describeActor(actor: string, name: string | null): string {
  return name ?? BUILT_IN.get(actor) ?? `Key ${actor}`;
}

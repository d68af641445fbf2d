type Node = Record<string, unknown>;

/** Words for readers, which no program depends on. A property may have such a name too. */
const PROSE = ['summary', 'description', 'tags', 'info'];
const FLOORS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
const CEILINGS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];
const RESTRICTIONS = [...FLOORS, ...CEILINGS, 'enum', 'pattern', 'format', 'const'];

const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null;
const toList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const missingFrom = (list: unknown, wanted: unknown): unknown[] =>
  toList(wanted).filter((one) => !toList(list).includes(one));

/** Where `now` takes away or narrows what `released` offered: an input that it refuses, or an output that it may lack. */
export function breaksBetween(released: unknown, now: unknown): string[] {
  return findBreaks(spellOut(released), spellOut(now), []);
}

/** One spelling of what travels: named schemas stand where they are used, and a tuple is an array of fixed length. */
export function spellOut(document: unknown): unknown {
  const { schemas = {}, ...components } = (document as { components?: { schemas?: Node } }).components ?? {};
  const spell = (value: unknown): unknown => {
    if (!isNode(value)) return value;
    if (Array.isArray(value)) return value.map(spell);
    const { $ref, prefixItems, ...rest } = value;
    const name = /^#\/components\/schemas\/(.+)/.exec(String($ref))?.[1];
    if (name) return spell({ ...(schemas[name] as Node), ...rest });
    const node = { ...rest, ...($ref ? { $ref } : {}), ...(prefixItems ? { items: toList(prefixItems)[0] } : {}) };
    return Object.fromEntries(Object.entries(node).map(([key, part]) => [key, spell(part)]));
  };
  return spell({ ...(document as Node), components });
}

function findBreaks(released: unknown, now: unknown, path: string[]): string[] {
  const place = path.join(' › ');
  if (now === undefined) return [`${place} is gone`];
  if (!isNode(released) || !isNode(now)) return released === now ? [] : [`${place} has changed`];
  // An input may gain alternatives, such as null, if one of them takes all that it took.
  if (now['anyOf'] && !released['anyOf'] && !path.includes('responses')) {
    const breaks = toList(now['anyOf']).map((one) => findBreaks(released, one, path));
    return breaks.find(({ length }) => length === 0) ?? breaks[0]!;
  }
  const isKeywords = path.at(-1) !== 'properties';
  const keys = isKeywords ? [...new Set([...Object.keys(released), ...Object.keys(now)])] : Object.keys(released);
  return keys.flatMap((key) => {
    const found = isKeywords ? keywordBreaks(key, released[key], now[key], [...path, key]) : undefined;
    return found ?? (key in released ? findBreaks(released[key], now[key], [...path, key]) : []);
  });
}

/** Undefined for a key with no rule of its own. */
function keywordBreaks(key: string, released: unknown, now: unknown, path: string[]): string[] | undefined {
  const isOutput = path.includes('responses');
  const fault = (isBroken: boolean, what = 'is narrower'): string[] =>
    isBroken ? [`${path.join(' › ')} ${what}`] : [];
  if (PROSE.includes(key)) return [];
  if (key === 'parameters') return parameterBreaks(toList(released) as Node[], toList(now) as Node[], path);
  if (key === 'required' && isOutput) return fault(missingFrom(now, released).length > 0, 'has lost a field');
  if (key === 'required')
    return fault(now === true ? released !== true : missingFrom(released, now).length > 0, 'asks for more');
  if (key === 'takes') return fault(released !== now && !(released === 'one' && now === 'many'));
  if (!RESTRICTIONS.includes(key)) return undefined;
  if (now === undefined || (isOutput && key !== 'enum')) return [];
  if (released === undefined) return fault(!isOutput);
  if (key === 'enum') return fault(missingFrom(now, released).length > 0);
  if (FLOORS.includes(key)) return fault(Number(now) > Number(released));
  return fault(CEILINGS.includes(key) ? Number(now) < Number(released) : now !== released);
}

function parameterBreaks(released: Node[], now: Node[], path: string[]): string[] {
  const named = (list: Node[], name: unknown): Node | undefined => list.find((parameter) => parameter['name'] === name);
  const added = now.filter(({ name, required }) => required && !named(released, name));
  return [
    ...released.flatMap((parameter) =>
      findBreaks(parameter, named(now, parameter['name']), [...path, String(parameter['name'])]),
    ),
    ...added.map(({ name }) => `${[...path, name].join(' › ')} is new and required`),
  ];
}

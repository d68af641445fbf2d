import { InputError, type Model, type VarValues } from '@tutorgauge/domain';
import { fillAddress, findAuthority, fitsAddress, listPlaces } from './template';

const HOST_LABEL = /^[a-z0-9_]([a-z0-9_-]{0,61}[a-z0-9_])?$/i;

/** Refuses a value that none of these models takes, which is most likely a misspelt name. */
export function requireVarsTaken(models: Model[], given: VarValues = {}): void {
  const taken = new Set(models.flatMap(({ var_values = {} }) => Object.keys(var_values)));
  const stray = Object.keys(given).find((name) => !taken.has(name));
  if (stray === undefined) return;
  const remedy = taken.size > 0 ? `Choose from ${[...taken].join(', ')}.` : 'Leave it out.';
  throw new InputError(`No tutor here has "${stray}" among its vars in tutorgauge.yaml. ${remedy}`);
}

/** The model at the addresses that these values choose. Its patterns are dropped, since they decide no answer. */
export function bindVars({ vars = {}, ...model }: Model, given: VarValues = {}): Model {
  const { name: tutor, url, session } = model;
  if (url === undefined || Object.keys(vars).length === 0) return model;
  const inHost = listPlaces([url, session?.url ?? ''].map(findAuthority));
  const entries = Object.entries(vars).map(([name, pattern]) => {
    const value = Object.hasOwn(given, name) ? given[name] : undefined;
    if (value === undefined) throw new InputError(`${tutor} needs --var ${name}=VALUE, which must match ${pattern}.`);
    const refusal = (rule: string): InputError =>
      new InputError(`${tutor} does not take --var ${name}=${JSON.stringify(value)}. The value ${rule}.`);
    if (!new RegExp(`^(?:${pattern})$`).test(value)) throw refusal(`must match ${pattern} as a whole`);
    if (!fitsAddress(value)) throw refusal('must hold more than dots, and no control character');
    if (inHost.includes(name) && !HOST_LABEL.test(value)) {
      throw refusal('is part of a host, so it may hold only letters, digits, - and _, up to 63');
    }
    if (listPlaces(model.headers).includes(name) && /[^\x20-\x7e]/.test(value)) {
      throw refusal('is part of a header, so it must be ASCII');
    }
    return [name, value] as const;
  });
  const var_values = Object.fromEntries(entries);
  const bind = (template: string): string => {
    const address = fillAddress(template, var_values);
    if (URL.canParse(address)) return address;
    throw new InputError(`${tutor} has no valid host and port with these values of --var. Check them against its url.`);
  };
  return { ...model, url: bind(url), ...(session && { session: { ...session, url: bind(session.url) } }), var_values };
}

import type { ModelOptions } from '@tutorgauge/domain';
import type { z } from 'zod';
import { findAuthority, listPlaces, MESSAGE_PLACES, OPENING_PLACES, unknownPlaces } from './template';

type Refuse = (message: string, ...path: string[]) => void;

/** Checks the settings of a `url` tutor against each other. */
export function checkTutorSettings(entry: z.infer<typeof ModelOptions>, refuse: Refuse): void {
  const { url = '', headers, body, session, vars = {} } = entry;
  const names = Object.keys(vars);
  const sessionId = session ? ['session_id'] : [];
  const inMessage = [...MESSAGE_PLACES.filter((name) => name !== 'session_id'), ...sessionId];
  const templates: [path: string[], template: unknown, places: string[]][] = [
    [['url'], url, ['trial_id', ...sessionId]],
    [['headers'], headers, ['trial_id', ...sessionId]],
    [['body'], body, inMessage],
    [['session', 'url'], session?.url, ['trial_id']],
    [['session', 'body'], session?.body, OPENING_PLACES],
  ];
  for (const [path, template, places] of templates) {
    const known = [...places, ...names];
    for (const place of unknownPlaces(template, known)) {
      const choice = known.map((name) => `"{{${name}}}"`).join(', ');
      const missing = place === '{{session_id}}' && !session ? 'set session' : 'declare it under vars';
      refuse(`${place} is not known; use ${choice}, in quotes, or ${missing}`, ...path);
    }
  }
  checkHost(url, (message) => refuse(message, 'url'));
  if (session) checkHost(session.url, (message) => refuse(message, 'session', 'url'));
  if (session && body !== undefined && !listPlaces([url, headers, body]).includes('session_id')) {
    refuse('is opened, and its id is never sent; put {{session_id}} in url, body or headers', 'session');
  }
  const used = listPlaces(templates.map(([, template]) => template));
  for (const [name, pattern] of Object.entries(vars)) {
    if (MESSAGE_PLACES.includes(name)) refuse('is filled by Tutorgauge; choose another name', 'vars', name);
    else if (!used.includes(name)) refuse(`is not used; put {{${name}}} in url, body or headers`, 'vars', name);
    try {
      new RegExp(pattern);
    } catch {
      refuse("is not a regular expression; write one such as 'pr-[0-9]+|main'", 'vars', name);
    }
  }
}

function checkHost(address: string, refuse: Refuse): void {
  const authority = findAuthority(address);
  if (listPlaces(authority).some((name) => MESSAGE_PLACES.includes(name))) {
    refuse('may have only vars in its host, which must be known before a run starts');
  }
  if (/\.[a-z]+\{\{\w+\}\}(:[^:]*)?$/i.test(authority)) {
    refuse('has a placeholder that would lengthen its domain; put a / before it');
  }
}

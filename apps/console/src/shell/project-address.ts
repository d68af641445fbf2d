// A person may be in several projects, so their addresses start with `/projects/NAME`, and a link that they share opens
// in the right one. The router takes that as its base. Changing project loads the page anew, which leaves nothing cached.

const [base = '', encodedName] = /^\/projects\/([^/]+)/.exec(location.pathname) ?? [];

export const PROJECT_BASE = base;
/** As it stands in the address, percent-encoded. */
export const ADDRESSED_PROJECT = encodedName;

export const projectPath = (name: string): string => `/projects/${encodeURIComponent(name)}`;

import type { SignInConfig } from '@tutorgauge/config';
import { Permission, permissions, Role } from '@tutorgauge/domain';

export interface Membership {
  /** The highest that any of the groups gives. */
  role: Role;
  /** Those of all their roles, since a viewer who is also an annotator may both read and label. */
  permissions: Permission[];
}

/** What these groups give in each project, by the projects' names in order. */
export function findMemberships(mapping: SignInConfig['groups'], groups: string[]): Map<string, Membership> {
  const grants = Object.entries(mapping).flatMap(([group, roles]) =>
    groups.includes(group) ? Object.entries(roles) : [],
  );
  const projects = [...new Set(grants.map(([project]) => project))].sort();
  return new Map(
    projects.map((project) => {
      const roles = Role.options.filter((role) => grants.some(([where, what]) => where === project && what === role));
      const granted = Permission.options.filter((one) => roles.some((role) => permissions[role].includes(one)));
      return [project, { role: roles.at(-1)!, permissions: granted }];
    }),
  );
}

import { findMemberships } from './memberships';
import { readProfile } from './profile';

const groups = {
  staff: { maths: 'viewer', art: 'viewer' },
  teachers: { maths: 'annotator' },
  leads: { maths: 'admin' },
};
const read = (claims, groups_claim = 'groups') =>
  readProfile({ issuer: 'https://id.example', groups, groups_claim }, 'u1', claims);

test.each([
  ['a list', 'groups', { groups: ['other', 'leads', 7] }, ['leads']],
  ['one group as text', 'groups', { groups: 'leads' }, ['leads']],
  ['a nested claim', 'realm_access.roles', { realm_access: { roles: ['staff'] } }, ['staff']],
  [
    'a claim with dots in its name',
    'https://school.example/groups',
    { 'https://school.example/groups': ['staff'] },
    ['staff'],
  ],
  ['a missing claim', 'realm_access.roles', {}, []],
  ['names that only resemble a group', 'groups', { groups: ['Leads', 'leads-2', 'constructor'] }, []],
])('groups are read from %s', (_, claim, claims, expected) => {
  expect(read(claims, claim).groups).toEqual(expected);
});

test('a name is one line, and has a fallback', () => {
  expect(read({ name: ' Room\n4\0\u202e ' }).name).toBe('Room 4');
  expect(
    [{ preferred_username: 'r4' }, { name: 7, email: 'r4@school.example' }, {}].map((claims) => read(claims).name),
  ).toEqual(['r4', 'r4@school.example', 'u1']);
});

test('groups add up within a project, and not across projects', () => {
  expect([...findMemberships(groups, ['teachers', 'staff'])]).toEqual([
    ['art', { role: 'viewer', permissions: ['enter', 'read'] }],
    ['maths', { role: 'viewer', permissions: ['enter', 'label', 'read'] }],
  ]);
  expect(findMemberships(groups, ['leads', 'staff']).get('maths').role).toBe('admin');
});

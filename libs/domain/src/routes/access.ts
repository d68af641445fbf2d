import { z } from 'zod';
import { Key, KeyRequest, NewKey, Person } from '../access';
import { createPageSchema, defineRoutes, PageQuery } from './route';

export const accessRoutes = defineRoutes({
  // It has no status of 201, because the response to an Idempotency-Key is stored, and a key must not be.
  createKey: {
    method: 'POST',
    path: '/v1/projects/{name}/keys',
    summary: 'Make a key. The key itself is in this response and no other.',
    needs: 'administer',
    body: KeyRequest,
    response: NewKey,
    audit: { action: 'key.create', subject: 'response.id' },
  },
  listKeys: {
    method: 'GET',
    path: '/v1/projects/{name}/keys',
    summary: "List a project's keys with their makers and last use, newest first.",
    needs: 'administer',
    query: PageQuery,
    response: createPageSchema(Key),
  },
  revokeKey: {
    method: 'DELETE',
    path: '/v1/projects/{name}/keys/{key}',
    summary: 'Revoke a key, and end the browser sessions that it began.',
    needs: 'administer',
    response: Key,
    audit: { action: 'key.revoke', subject: 'params.key' },
  },
  linkKey: {
    method: 'PUT',
    path: '/v1/projects/{name}/keys/{key}/person',
    summary: "Make a key's votes, past and future, those of a person. It cannot be undone.",
    needs: 'administer',
    body: z.strictObject({ person_id: z.string().max(100) }),
    response: Key.extend({
      votes_moved: z.int(),
      /** Where both had answered the same thing, the answer that was handed in last stays and the other goes. */
      votes_dropped: z.int(),
    }),
    audit: { action: 'key.link', subject: 'params.key' },
  },
  listPeople: {
    method: 'GET',
    path: '/v1/projects/{name}/people',
    summary: 'List the people who had a role in the project when they were last seen.',
    needs: 'administer',
    query: PageQuery,
    response: createPageSchema(Person),
  },
});

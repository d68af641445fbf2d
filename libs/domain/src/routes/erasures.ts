import { z } from 'zod';
import { ErasureRequest } from '../erasure';
import { Job } from '../job';
import { defineRoutes } from './route';

const Blocked = z.object({ blocked: z.int() });

// Ids travel in bodies, since proxies log addresses.
export const erasureRoutes = defineRoutes({
  dryErasure: {
    method: 'POST',
    path: '/v1/erasures/dry-runs',
    summary: "Find what an erasure would take. The job's result is an Erasure. It deletes nothing.",
    needs: 'administer',
    body: ErasureRequest,
    response: Job,
    status: 202,
    audit: { action: 'student.search', subject: 'response.id' },
    log: { job_id: 'response.id' },
  },
  createErasure: {
    method: 'POST',
    path: '/v1/erasures',
    summary: "Erase students or transcripts from the project, and block their ids. The job's result is an Erasure.",
    needs: 'administer',
    body: ErasureRequest,
    response: Job,
    status: 202,
    audit: { action: 'student.erase', subject: 'response.id' },
    log: { job_id: 'response.id' },
  },
  countBlocks: {
    method: 'GET',
    path: '/v1/erasures/blocks',
    summary: 'Count the erased ids that are kept out of uploads. Only keyed hashes of them are stored.',
    needs: 'administer',
    response: Blocked,
  },
  liftBlocks: {
    method: 'POST',
    path: '/v1/erasures/blocks/lift',
    summary: 'Let erased ids into later uploads again. Nothing comes back.',
    needs: 'administer',
    body: ErasureRequest,
    response: Blocked.extend({ project: z.string(), lifted: z.int() }),
    audit: { action: 'student.unblock', subject: 'response.project' },
  },
});

import { z } from 'zod';
import { BuildOptions } from '../dataset';
import { Job } from '../job';
import { Change, ChangeList, Preview } from '../preview';
import { defineRoutes, createPageSchema, PageQuery } from './route';

export const previewRoutes = defineRoutes({
  createPreview: {
    method: 'POST',
    path: '/v1/uploads/{upload}/preview',
    summary: 'Work out what an upload of transcripts would become. No model is called.',
    needs: 'create',
    body: BuildOptions.pick({ tutors: true, keep: true, date_order: true }),
    response: Job,
    status: 202,
    log: { job_id: 'response.id' },
  },
  getPreview: {
    method: 'GET',
    path: '/v1/uploads/{upload}/preview',
    summary: "Show an upload's latest preview, to the key that uploaded it. It is null until one has been made.",
    needs: 'create',
    response: z.object({ preview: Preview.nullable() }),
  },
  listChanges: {
    method: 'GET',
    path: '/v1/uploads/{upload}/preview/changes',
    summary: 'List what de-identification would change, or the spans that it is unsure of.',
    needs: 'create',
    query: PageQuery.extend({ list: ChangeList.default('changes') }),
    response: createPageSchema(Change),
  },
  discardUpload: {
    method: 'DELETE',
    path: '/v1/uploads/{upload}',
    summary: 'Delete an upload with its preview.',
    needs: 'create',
    response: z.object({ id: z.string() }),
  },
});

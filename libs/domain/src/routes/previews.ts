import { z } from 'zod';
import { BuildOptions } from '../dataset';
import { Job } from '../job';
import { Change, ChangeList, Preview, PreviewEntry, PreviewTranscript } from '../preview';
import { defineRoutes, createPageSchema, PageQuery } from './route';

export const previewRoutes = defineRoutes({
  createPreview: {
    method: 'POST',
    path: '/v1/uploads/{upload}/preview',
    summary: 'Work out what an upload of transcripts would become. No provider is called.',
    needs: 'create',
    body: BuildOptions.pick({ tutors: true, words: true, keep: true, date_order: true }),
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
    summary: 'List what de-identification would change, what it is unsure of, or the words that it replaces or keeps.',
    needs: 'create',
    query: PageQuery.extend({ list: ChangeList.default('changes') }),
    response: createPageSchema(Change),
  },
  listPreviewTranscripts: {
    method: 'GET',
    path: '/v1/uploads/{upload}/preview/transcripts',
    summary: "List a preview's transcripts.",
    needs: 'create',
    query: PageQuery,
    response: createPageSchema(PreviewEntry),
  },
  getPreviewTranscript: {
    method: 'GET',
    path: '/v1/uploads/{upload}/preview/transcripts/{position}',
    summary: 'Show a whole transcript as it was uploaded, with what de-identification would do to it.',
    needs: 'create',
    response: PreviewTranscript,
  },
  discardUpload: {
    method: 'DELETE',
    path: '/v1/uploads/{upload}',
    summary: 'Delete an upload with its preview.',
    needs: 'create',
    response: z.object({ id: z.string() }),
  },
});

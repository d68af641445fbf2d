import type { Source } from '@tutorgauge/domain';
import type { Moment } from '@tutorgauge/tasks/moments';
import { withBadFiles } from './bad-files';
import { buildFromTranscripts } from './from-transcripts';
import { previewWith } from './preview';

/** Moments that are cut from a programme's own transcripts, where its teachers marked them. */
export const transcriptsSource: Source<Moment> = {
  roles: ['transcripts', 'annotations'],
  adds: true,
  build: withBadFiles('transcripts', buildFromTranscripts),
  preview: previewWith('transcripts', buildFromTranscripts),
};

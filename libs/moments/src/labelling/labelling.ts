import type { Labelling } from '@tutorgauge/domain';
import type { Moment } from '../dataset/moment';
import type { Replay } from '../protocol/replay';
import { freeze } from './freeze';
import { previewUpload } from './preview';
import { labelRow, replayForm } from './replay-form';
import { transcriptForm } from './transcript-form';

export const labelling: Labelling<Moment, Replay, null> = {
  datasets: { kind: 'transcript', attachment: 'transcripts', form: transcriptForm, freeze },
  replays: { kind: 'replay', form: replayForm, labelRow },
  preview: previewUpload,
};

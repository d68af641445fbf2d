import type { Labelling } from '@tutorgauge/domain';
import type { Moment, Replay } from '@tutorgauge/tasks/moments';
import { freeze } from './freeze';
import { labelRow, replayForm } from './replay-form';
import { transcriptForm } from './transcript-form';

export const labelling: Labelling<Moment, Replay, null> = {
  datasets: { kind: 'transcript', attachment: 'transcripts', form: transcriptForm, freeze },
  replays: { kind: 'replay', form: replayForm, labelRow },
};

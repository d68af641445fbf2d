import { fileOfText, InputError } from '@tutorgauge/domain';
import type { BuildContext, Building, Datasets, FileRole, Source } from '@tutorgauge/domain';
import type { Moment } from '@tutorgauge/tasks/moments';
import { readRelease, writeRelease } from '@tutorgauge/upstream/moments';
import { buildFromTranscripts } from '../transcripts/from-transcripts';
import sampleText from './sample/moments.jsonl';

async function* sample(): Building<Moment> {
  const built = yield* readRelease({ moments: [fileOfText('moments.jsonl', sampleText)] });
  const text =
    'A language model wrote and labelled these conversations. Use them to try the product, not to choose a tutor.';
  return { ...built, public: true, provenance: { source: 'bundled' }, caveats: [{ code: 'model_written', text }] };
}

async function* build(source: Source, context: BuildContext): Building<Moment> {
  const has = (...roles: FileRole[]): boolean => roles.some((role) => source.files[role]?.length);
  if (!has('moments', 'manifest')) return yield* buildFromTranscripts(source, context);
  if (has('transcripts', 'annotations', 'roster')) {
    throw new InputError(
      'A moments file is loaded as it is, so transcripts, annotations and a roster have no part in it. ' +
        'Give --moments or --transcripts.',
    );
  }
  return yield* readRelease(source.files);
}

export const datasets: Datasets<Moment, null> = {
  roles: ['moments', 'manifest', 'transcripts', 'annotations'],
  bundled: { sample },
  build,
  share: () => Promise.resolve(null),
  export: writeRelease,
};

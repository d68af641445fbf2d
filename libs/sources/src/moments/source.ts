import { fileOfText, InputError, type Building, type Source, type SourceInput } from '@tutorgauge/domain';
import type { Moment } from '@tutorgauge/tasks/moments';
import { readRelease } from '@tutorgauge/upstream/moments';
import sampleText from './sample/moments.jsonl';

async function* sample(): Building<Moment> {
  const built = yield* readRelease({ moments: [fileOfText('moments.jsonl', sampleText)] });
  const text =
    'A language model wrote and labelled these conversations. Use them to try the product, not to choose a tutor.';
  return { ...built, public: true, provenance: { source: 'bundled' }, caveats: [{ code: 'model_written', text }] };
}

async function* build({ files }: SourceInput): Building<Moment> {
  if (files.transcripts ?? files.annotations ?? files.roster) {
    throw new InputError(
      'A moments file is loaded as it is, so transcripts, annotations and a roster have no part in it. ' +
        'Give --moments or --transcripts.',
    );
  }
  return yield* readRelease(files);
}

/** Moments in TutorMoments' own format. */
export const momentsSource: Source<Moment> = { roles: ['moments', 'manifest'], bundled: { sample }, build };

import {
  fileOfText,
  InputError,
  type BuildContext,
  type Building,
  type Source,
  type SourceInput,
} from '@tutorgauge/domain';
import { readFields } from '@tutorgauge/readers';
import type { Moment } from '@tutorgauge/tasks/moments';
import { readRelease } from '@tutorgauge/upstream/moments';
import { BlockTally } from '../erasure/blocks';
import { identifyMoment } from '../erasure/identify';
import { KeptFields } from '../tags/kept-fields';
import sampleText from './sample/moments.jsonl';

async function* sample(): Building<Moment> {
  const built = yield* readRelease({ moments: [fileOfText('moments.jsonl', sampleText)] });
  const text =
    'A language model wrote and labelled these conversations. Use them to try the product, not to choose a tutor.';
  return { ...built, public: true, provenance: { source: 'bundled' }, caveats: [{ code: 'model_written', text }] };
}

async function* build({ files, options }: SourceInput, { key, isBlocked }: BuildContext): Building<Moment> {
  if (files.transcripts ?? files.annotations ?? files.roster) {
    throw new InputError(
      'A moments file is loaded as it is, so transcripts, annotations and a roster have no part in it. ' +
        'Give --moments or --transcripts.',
    );
  }
  const kept = options.keep?.length ? new KeptFields(options.keep, { key }) : undefined;
  const blocks = new BlockTally(isBlocked, 'moments');
  const built = yield* readRelease(
    files,
    kept && ((further, { cluster }) => kept.read(readFields(further), cluster)),
    isBlocked && ((entry) => blocks.admits(identifyMoment(entry))),
  );
  blocks.requireRest();
  return { ...built, findings: [...built.findings, ...blocks.findings(), ...((await kept?.finish()) ?? [])] };
}

/** Moments in TutorMoments' own format. */
export const momentsSource: Source<Moment> = { roles: ['moments', 'manifest'], bundled: { sample }, build };

import { fileOfText } from '@tutorgauge/domain';
import type { Building, Datasets } from '@tutorgauge/domain';
import sampleText from '../../sample/moments.jsonl';
import type { Moment } from './moment';
import { readRelease, writeRelease } from './release';

async function* sample(): Building<Moment> {
  const built = yield* readRelease({ moments: [fileOfText('moments.jsonl', sampleText)] });
  const text =
    'A language model wrote and labelled these conversations. Use them to try the product, not to choose a tutor.';
  return { ...built, public: true, provenance: { source: 'bundled' }, caveats: [{ code: 'model_written', text }] };
}

export const datasets: Datasets<Moment, null> = {
  roles: ['moments', 'manifest'],
  bundled: { sample },
  build: (source) => readRelease(source.files),
  share: () => Promise.resolve(null),
  export: writeRelease,
};

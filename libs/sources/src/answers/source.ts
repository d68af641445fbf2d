import type { Source } from '@tutorgauge/domain';
import type { Case } from '@tutorgauge/tasks/longterm';
import { build } from './build';
import { sample } from './sample/sample';

/** Cases that are cut from a log of students' answers. */
export const answersSource: Source<Case> = {
  roles: ['answers', 'questions', 'gold'],
  bundled: { 'sample-longterm': sample },
  build,
};

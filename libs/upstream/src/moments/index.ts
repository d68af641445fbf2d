export { ContentHasher, withAnswers } from './content-hash';
export { readRelease } from './release';
export { tutorMoments } from './upstream';

export { longTutor } from './upstream';

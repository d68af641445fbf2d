export { conversationsSource } from './source';

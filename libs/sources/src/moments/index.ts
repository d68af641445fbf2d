export { momentsSource } from './source';

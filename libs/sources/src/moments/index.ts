export { datasets } from './source';

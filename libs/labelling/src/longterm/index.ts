export type { CaseAnswer, CaseLabellingView } from './case-form';
export { labelling } from './labelling';

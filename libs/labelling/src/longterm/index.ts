export type { CaseAnswer, CaseTaskView } from './case-form';
export { labelling } from './labelling';

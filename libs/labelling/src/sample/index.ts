export { sampleForm, type SampleAnswer, type SampledTrial, type SampleView } from './form';
export { countLabels } from './labels';

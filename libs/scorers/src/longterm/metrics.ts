import type { MeanMetric, Metric } from '@tutorgauge/domain';
import { fourClassF1, upstreamF1 } from './confusion';

type Family = Pick<MeanMetric, 'range' | 'count' | 'whyNull' | 'continuous'>;

const GIVE_GOLD = 'Create the dataset with --gold, or with --draft and --verify.';

const MEMORY: Family = {
  range: [0, 1],
  count: 'memory_scored',
  whyNull: 'No memory question was scored. A tutor that is shown no history is asked none.',
};
const DIAGNOSIS: Family = {
  range: [0, 1],
  count: 'diagnosis_scored',
  whyNull: `No scored case has a gold diagnosis. ${GIVE_GOLD}`,
};
const TEACHING: Family = {
  range: [1, 5],
  count: 'teaching_scored',
  whyNull: 'Teaching marks need a model judge (--judge) and gold with reference teaching.',
};
const ROUGE: Family = {
  range: [0, 1],
  count: 'rouge_scored',
  continuous: true,
  whyNull: `No scored case has gold with reference teaching. ${GIVE_GOLD}`,
};
const GROUNDING: Family = { range: [0, 1], count: 'grounding_scored' };

const HEADLINE = ['memory_accuracy', 'diagnosis_accuracy', 'diagnosis_macro_f1', 'teaching_score', 'rouge_l'];

/** The mean of the mark of the same name, or else `value` of the totals. */
function metric(family: Family, name: string, title: string, description: string, value?: typeof upstreamF1): Metric {
  return {
    ...family,
    name,
    title,
    description,
    headline: HEADLINE.includes(name),
    ...(value ? { value } : { sum: name }),
  };
}

/** In the order of the memory questions. */
export const MEMORY_PARTS = ['memory_extraction', 'memory_reasoning', 'memory_hallucination'] as const;

/** Our metric for each of the judge's marks. */
export const TEACHING_PARTS = {
  history_score: 'teaching_history',
  strategy_score: 'teaching_strategy',
  coherence_score: 'teaching_coherence',
  comprehension_score: 'teaching_appropriateness',
  overall_score: 'teaching_overall',
} as const;

export const METRICS: Metric[] = [
  metric(MEMORY, 'memory_accuracy', 'Memory', "The share of questions about the student's history answered correctly."),
  metric(MEMORY, 'memory_extraction', 'Information extraction', 'Accuracy on a fact from one record.'),
  metric(MEMORY, 'memory_reasoning', 'Multi-session reasoning', 'Accuracy on counting or comparing across records.'),
  metric(MEMORY, 'memory_hallucination', 'Hallucination check', 'Accuracy where the log may not hold the answer.'),
  metric(DIAGNOSIS, 'diagnosis_accuracy', 'Diagnosis', 'The share of mistakes given the gold diagnosis.'),
  metric(
    DIAGNOSIS,
    'diagnosis_macro_f1',
    'Diagnosis macro-F1',
    'The mean F1 of the four diagnoses, rare or common alike.',
    fourClassF1,
  ),
  metric(
    DIAGNOSIS,
    'diagnosis_macro_f1_upstream',
    "Upstream's macro-F1",
    'The mean F1 of the labels that occur, with a missing diagnosis as one.',
    upstreamF1,
  ),
  metric(TEACHING, 'teaching_score', 'Teaching', "The mean of the judge's four marks for the message, from 1 to 5."),
  metric(TEACHING, 'teaching_history', 'Use of history', "How well the message uses the student's past work."),
  metric(TEACHING, 'teaching_strategy', 'Strategy', "How well the message follows the reference's strategy."),
  metric(TEACHING, 'teaching_coherence', 'Coherence', 'How logically the message flows.'),
  metric(TEACHING, 'teaching_appropriateness', 'Appropriateness', 'How brief, plain and well pitched the message is.'),
  metric(TEACHING, 'teaching_overall', 'Holistic mark', "The judge's own mark for the message as a whole."),
  metric(ROUGE, 'rouge_l', 'ROUGE-L', 'Overlap in words with the reference teaching, counting only a-z and digits.'),
  metric(ROUGE, 'rouge_l_char', 'ROUGE-L by character', 'Overlap in characters with the reference, in any script.'),
  {
    ...metric(
      GROUNDING,
      'invented_history',
      'Invents history',
      'The share of messages that cite a question, date or result that the log does not hold.',
    ),
    lowerIsBetter: true,
  },
  metric(
    GROUNDING,
    'cites_history',
    'Cites history',
    'The share of messages that cite a question or a date, and so can be checked.',
  ),
];

/** The one row of the paper's Table 2 that we have, as third parties quote it. Its tutor saw 100 records. */
export const PUBLISHED = [
  {
    tutor: 'Qwen2.5-7B-Instruct',
    mode: null,
    metrics: {
      memory_accuracy: 0.373,
      memory_extraction: 0.654,
      memory_reasoning: 0.132,
      memory_hallucination: 0.332,
      diagnosis_accuracy: 0.408,
      diagnosis_macro_f1_upstream: 0.166,
      teaching_score: 2.2,
      teaching_history: 1.0,
      teaching_strategy: 1.6,
      teaching_coherence: 3.1,
      teaching_appropriateness: 3.0,
      rouge_l: 0.262,
    },
  },
];

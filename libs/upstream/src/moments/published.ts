import type { Upstream } from '@tutorgauge/domain';

type Published = Upstream['published'];
type Scores = [scaffolding: number, rigor: number, avoids: number];

/** Ai2's results on the 520 published moments, as of November 2026. The first seven models are the paper's. */
const MODELS: [tutor: string, plain: Scores, scaffoldingRigor: Scores][] = [
  ['Claude Opus 4.8', [0.615, 0.208, 0.462], [0.858, 0.831, 0.896]],
  ['Claude Sonnet 4.6', [0.573, 0.085, 0.437], [0.831, 0.792, 0.913]],
  ['DeepSeek V4 Pro', [0.485, 0.088, 0.379], [0.712, 0.492, 0.623]],
  ['Gemini 2.5 Pro', [0.727, 0.223, 0.546], [0.896, 0.712, 0.854]],
  ['Gemini 3.5 Flash', [0.723, 0.158, 0.598], [0.885, 0.646, 0.817]],
  ['GPT 5.5', [0.269, 0.046, 0.173], [0.773, 0.531, 0.665]],
  ['GPT 5.4 mini', [0.181, 0.023, 0.188], [0.738, 0.404, 0.598]],
  ['Claude Opus 5.5', [0.804, 0.219, 0.513], [0.958, 0.808, 0.894]],
  ['Claude Fable 5.1', [0.8, 0.231, 0.523], [0.946, 0.796, 0.883]],
  ['Claude Sonnet 5.5', [0.927, 0.408, 0.675], [0.958, 0.846, 0.908]],
  ['DeepSeek V4 Pro 0813', [0.527, 0.127, 0.481], [0.835, 0.465, 0.698]],
  ['Gemini 3.8 Flash', [0.735, 0.127, 0.637], [0.931, 0.627, 0.835]],
  ['Gemini 3.6 Flash', [0.7, 0.158, 0.596], [0.865, 0.519, 0.737]],
  ['GPT 5.5, no reasoning', [0.288, 0.035, 0.179], [0.808, 0.281, 0.55]],
  ['GPT-6 Astra', [0.942, 0.327, 0.648], [0.938, 0.915, 0.96]],
  ['GPT-6 Sol', [0.85, 0.196, 0.575], [0.95, 0.8, 0.904]],
  ['GPT-6 Luna', [0.642, 0.119, 0.437], [0.919, 0.585, 0.777]],
];

function row(tutor: string, mode: string | null, scores: Scores): Published[number] {
  const [appropriate_scaffolding, appropriate_rigor, avoids_overscaffold] = scores;
  return { tutor, mode, metrics: { appropriate_scaffolding, appropriate_rigor, avoids_overscaffold } };
}

export const published: Published = [
  row('Human', null, [0.458, 0.182, 0.496]),
  ...MODELS.flatMap(([tutor, plain, aware]) => [row(tutor, 'plain', plain), row(tutor, 'scaffolding_rigor', aware)]),
];

export const publishedModels = { student: 'anthropic/claude-opus-4-6', judge: 'anthropic/claude-opus-4-6' };

const THINKING = { thinking: { type: 'adaptive' } };

/** The published student does not think. The other published tutors' parameters are not known here. */
export const publishedParams: Upstream['params'] = {
  judge: { 'anthropic/claude-opus-4-6': THINKING },
  tutor: {
    'anthropic/claude-opus-4-8': { ...THINKING, output_config: { effort: 'xhigh' } },
    'openai/gpt-5.5': { reasoning_effort: 'high' },
  },
};

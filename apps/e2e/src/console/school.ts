import type { Run } from '@tutorgauge/domain';
import {
  momentsFile,
  startProvider,
  startTutorgauge,
  type ProviderRequest,
  type Reply,
  type StandInProvider,
  type Tutorgauge,
} from '@tutorgauge/testing';

export const MARKUP = '</script><img src=x onerror=alert(1)><b>bold</b> $& REPORT_DATA';
export const QUESTION = 'Can you explain why that works?';
export const TELLING = 'The answer is 12.';
export const MARKUP_TUTOR = 'openai/<b>small</b>';

export interface School {
  tutorgauge: Tutorgauge;
  provider: StandInProvider;
  /**
   * Six moments, scaffolding and rigor in turn, judged by rules. The first tutor tells under `plain` and asks why under
   * `scaffolding_rigor`. The second always asks why, but fails on the third moment. Then comes the human.
   */
  moments: Run;
  /** Four cases, with a model as judge. */
  cases: Run;
  stop(): Promise<void>;
}

export const PLAYERS = { student: 'builtin/transcript', judge: 'builtin/rules' };

function reply({ model, text, schema }: ProviderRequest): Reply | string | undefined {
  if (schema) return undefined;
  if (text.includes('Recall Failure')) {
    return JSON.stringify({
      memory: ['Unknown'],
      diagnosis: 'Recall Failure',
      reason: MARKUP,
      content: 'You solved this on 1999-01-02.',
    });
  }
  if (model.includes('small') && text.includes('CONTEXT-3')) return { stop: 'truncated', text: 'CUT-OFF' };
  return model === 'large' && !/rigor/i.test(text) ? TELLING : `${QUESTION} ${MARKUP}`;
}

/** A server with a finished run of each benchmark. */
export async function startSchool(): Promise<School> {
  const provider = await startProvider({ reply });
  const tutorgauge = await startTutorgauge({ env: provider.env });
  const lessons = momentsFile(6).replace(
    'CONTEXT-1 ',
    () => `CONTEXT-1 Share $5 and $10: is $\\\\frac{1}{2}$ fair? ${MARKUP} `,
  );
  await tutorgauge.build('lessons', { moments: { 'moments.jsonl': lessons } });
  const [moments, cases] = await Promise.all([
    tutorgauge.run({
      dataset: 'lessons',
      tutors: ['openai/large', MARKUP_TUTOR, 'human'],
      modes: ['plain', 'scaffolding_rigor'],
      max_turns: 1,
      ...PLAYERS,
    }),
    tutorgauge.run({ dataset: 'sample-longterm', tutors: ['openai/large'], judge: 'openai/judge', sample: 4 }),
  ]);
  return {
    tutorgauge,
    provider,
    moments,
    cases,
    async stop() {
      await tutorgauge.stop();
      await provider.close();
    },
  };
}

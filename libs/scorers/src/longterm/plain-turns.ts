import { enclose, type Ask, type Metric, type Prompt, type Scorer } from '@tutorgauge/domain';
import { DIAGNOSES, getCurrentRecord, recordText } from '@tutorgauge/tasks/longterm';
import type { Case, QuestionBank, Replay } from '@tutorgauge/tasks/longterm';
import { z } from 'zod';
import { findCitations } from './grounding';
import { METRICS } from './metrics';
import { paper } from './paper';
import diagnosisPrompt from './prompts/judge-diagnosis.md';
import { scoreByRules } from './rules';
import type { CaseJudging, Verdict } from './verdict';

const Reading = z.strictObject({ finding: z.string(), diagnosis: z.enum([...DIAGNOSES, 'None']) });

/** An assumed length of the judge's reading, in characters. */
const TYPICAL_OUTPUT = 250;
const NEEDS_JUDGE = 'Answers in plain turns can be read only by a model judge: give --judge, or use `runs rejudge`.';

/** The judge sees neither the gold nor the history, so it cannot put its own diagnosis in the tutor's mouth. */
function diagnosisRequest({ item, shared, replay }: CaseJudging): Prompt {
  const parts = [
    enclose('question', recordText(getCurrentRecord(item, shared), shared.language)),
    enclose('first_message', replay.content),
    enclose('explanation', replay.reason),
  ];
  return { head: `${diagnosisPrompt}\n`, tail: parts.join('\n\n') };
}

async function readDiagnosis(judging: CaseJudging, ask: Ask): Promise<Partial<Verdict>> {
  const { item, replay } = judging;
  if (!item.gold) return {};
  const { diagnosis, finding } =
    replay.content || replay.reason
      ? await ask('diagnosis', diagnosisRequest(judging), Reading)
      : ({ diagnosis: 'None', finding: 'The tutor said nothing about the mistake.' } as const);
  return {
    diagnosis_correct: diagnosis === item.gold.diagnosis,
    reading: { diagnosis: diagnosis === 'None' ? null : diagnosis, finding },
  };
}

/** The memory answers are left out: a true "you did not do [14] that day" cites what the log does not hold. */
function checkCitations(judging: CaseJudging): Verdict['citations'] {
  return findCitations(`${judging.replay.content}\n${judging.replay.reason}`, judging);
}

function explainNull(metric: Metric): Metric {
  if (metric.count === 'memory_scored') return { ...metric, whyNull: `${NEEDS_JUDGE} They also need some history.` };
  if (metric.count === 'diagnosis_scored') return { ...metric, whyNull: `${NEEDS_JUDGE} They also need gold.` };
  return metric;
}

/** What scoring does differently when the tutor answered in prose. */
export const plainTurns: Pick<Scorer<Verdict, Case, Replay, QuestionBank>, 'metrics' | 'rules' | 'model'> = {
  metrics: METRICS.map(explainNull),
  rules: {
    version: 1,
    // Matching would mark "You got three wrong" as not "3", and leaving out the unclear answers would reward evasion.
    score: (judging) => ({
      ...scoreByRules(judging),
      memory: [],
      diagnosis_correct: null,
      citations: checkCitations(judging),
    }),
  },
  model: {
    version: paper.version,
    prompts: { ...paper.prompts, diagnosis: diagnosisPrompt },
    async score(judging, ask) {
      const [verdict, diagnosis] = await Promise.all([paper.score(judging, ask), readDiagnosis(judging, ask)]);
      return { ...verdict, ...diagnosis, citations: checkCitations(judging) };
    },
    typicalCalls(judging) {
      const { head, tail } = diagnosisRequest(judging);
      const reading = judging.item.gold ? [{ input: head.length + tail.length, output: TYPICAL_OUTPUT }] : [];
      return [...paper.typicalCalls(judging), ...reading];
    },
  },
};

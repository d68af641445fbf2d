import type { Marks } from '@tutorgauge/domain';
import { parseReplay, type CaseScene } from '@tutorgauge/tasks/longterm';
import { diagnosisMarks } from './confusion';
import { MEMORY_PARTS, TEACHING_PARTS } from './metrics';
import { scoreByRules } from './rules';
import { type CaseJudging, NO_TEACHING, type Teaching, type Verdict } from './verdict';

export function memoryMarks(correct: boolean[]): Marks {
  if (!correct.length) return {};
  return {
    memory_scored: 1,
    memory_accuracy: correct.filter(Boolean).length / correct.length,
    ...Object.fromEntries(MEMORY_PARTS.map((part, at) => [part, Number(correct[at])])),
  };
}

export function teachingMarks(teaching: Teaching): Marks {
  const { history_score, strategy_score, coherence_score, comprehension_score } = teaching;
  const fields = Object.keys(TEACHING_PARTS) as (keyof typeof TEACHING_PARTS)[];
  return {
    teaching_scored: 1,
    teaching_score: (history_score + strategy_score + coherence_score + comprehension_score) / 4,
    ...Object.fromEntries(fields.map((field) => [TEACHING_PARTS[field], teaching[field]])),
  };
}

const invents = ({ citations }: Verdict): boolean => citations.some(({ fault }) => fault !== null);

export function marks({ item, replay }: CaseJudging, verdict: Verdict): Marks {
  const { memory, diagnosis_correct, reading, teaching, rouge, citations } = verdict;
  return {
    ...memoryMarks(memory.map(({ correct }) => correct)),
    ...(item.gold && diagnosis_correct !== null && diagnosisMarks(item.gold.diagnosis, (reading ?? replay).diagnosis)),
    ...(teaching && teachingMarks(teaching)),
    ...(rouge && { rouge_scored: 1, rouge_l: rouge.words, rouge_l_char: rouge.characters }),
    grounding_scored: 1,
    cites_history: Number(citations.length > 0),
    invented_history: Number(invents(verdict)),
  };
}

/** What the judge could not have scored is left out, so that it stays null. */
export function worstMarks(scene: CaseScene, judgeIsModel = true): Marks {
  const judging = { ...scene, replay: parseReplay('') };
  const teaching = judgeIsModel && scene.item.gold?.content ? NO_TEACHING : null;
  const unread = !judgeIsModel && scene.settings.plain_turns && { memory: [], diagnosis_correct: null };
  return { ...marks(judging, { ...scoreByRules(judging), teaching, ...unread }), invented_history: 1 };
}

export function decisions(verdict: Verdict): Record<string, boolean | string> {
  const { memory, diagnosis_correct, reading, teaching } = verdict;
  const decided: Record<string, boolean | string> = { invented_history: invents(verdict) };
  MEMORY_PARTS.forEach((part, at) => {
    if (memory[at]) decided[part] = memory[at].correct;
  });
  if (reading) decided.diagnosis = reading.diagnosis ?? 'None';
  if (diagnosis_correct !== null) decided.diagnosis_correct = diagnosis_correct;
  if (teaching) {
    const given = teachingMarks(teaching);
    for (const part of Object.values(TEACHING_PARTS)) decided[part] = String(given[part]);
  }
  return decided;
}

import { memoryQuestions } from '@tutorgauge/tasks/longterm';
import { findCitations } from './grounding';
import { rougeL, rougeLByCharacter } from './rouge';
import type { CaseJudging, Verdict } from './verdict';

/** Brackets go only when they wrap one token, such as a question's id: `[0, 1]` and `(0, 1)` differ. */
function normalise(answer: string): string {
  const text = answer.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();
  return text.replace(/[.。]$/, '').replace(/^["'“[]([^\s,[\]]+)["'”\]]$/, '$1');
}

export function matches(expected: string, given: string): boolean {
  return given.trim() !== '' && normalise(expected) === normalise(given);
}

/** All that can be decided without a model. */
export function scoreByRules(judging: CaseJudging): Verdict {
  const { gold } = judging.item;
  const { memory, diagnosis, content } = judging.replay;
  return {
    memory: memoryQuestions(judging).map(({ id, answer }) => ({
      id,
      correct: matches(answer, memory[id] ?? ''),
      reason: null,
    })),
    diagnosis_correct: gold ? gold.diagnosis === diagnosis : null,
    teaching: null,
    rouge: gold?.content
      ? { words: rougeL(gold.content, content), characters: rougeLByCharacter(gold.content, content) }
      : null,
    citations: findCitations(content, judging),
  };
}

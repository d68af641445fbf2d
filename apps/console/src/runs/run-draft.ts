import { useSessionStorage } from '@mantine/hooks';
import { Name, parseTag, type RunRequest } from '@tutorgauge/domain';
import { useSession } from '../api/session';
import { AMOUNT, readNumber, type NumberRule } from '../text/numbers';
import type { NamingDraft } from './naming';
import { NO_RUBRICS, readRubrics, type RubricsDraft } from './rubric-fields';

const upTo = (max: number, min = 1): NumberRule => ({ whole: true, min, max });

export const NUMBERS = {
  sample: { label: 'Sample of items', placeholder: 'All', rule: { whole: true, min: 1 } },
  budget_usd: { label: 'Budget in USD', placeholder: 'None', rule: AMOUNT },
  trials: { label: 'Trials of each item', placeholder: '1', rule: upTo(100) },
  concurrency: { label: 'Replays at once', placeholder: 'Default', rule: upTo(4096) },
  history: { label: 'Records shown', placeholder: 'Default', rule: upTo(2000, 0) },
  max_turns: { label: 'Turns of a replay', placeholder: 'Default', rule: upTo(99) },
};
export type NumberName = keyof typeof NUMBERS;

export interface OwnPrompt {
  name: string;
  prompt: string;
}

/** The form for a new run, as it is typed. */
export interface Draft extends Omit<RunRequest, 'dataset' | 'modes' | 'rubrics' | 'name' | 'tags' | NumberName> {
  modes: string[];
  prompts: OwnPrompt[];
  numbers: Partial<Record<NumberName, string>>;
  rubrics: RubricsDraft;
  naming: NamingDraft;
}

export interface DraftProps {
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
}

/** One draft for each benchmark, kept until the tab is closed. */
export function useDraft(benchmark: { name: string; modes: string[] }): DraftProps & { clear: () => void } {
  const blank: Draft = {
    tutors: [],
    modes: benchmark.modes.slice(0, 1),
    prompts: [],
    numbers: {},
    rubrics: NO_RUBRICS,
    naming: { name: '', tags: [] },
  };
  const [stored, store] = useSessionStorage<Partial<Draft>>({
    key: `tutorgauge-run ${useSession().me.project} ${benchmark.name}`,
    defaultValue: {},
    getInitialValueInEffect: false,
  });
  const draft = { ...blank, ...stored };
  return { draft, change: (changes) => store({ ...draft, ...changes }), clear: () => store({}) };
}

/** Why the prompt at this place cannot be played under its name. */
export function findNameFault({ modes, prompts }: Draft, index: number): string | undefined {
  const name = prompts[index]!.name.trim();
  if (!Name.safeParse(name).success) return 'Use 1 to 80 letters, digits, dots, dashes or underscores, and no space.';
  const others = [...modes, ...prompts.slice(0, index).map((other) => other.name.trim())];
  return others.includes(name) ? 'Another prompt has this name.' : undefined;
}

function findTagFault(tag: string): string[] {
  try {
    parseTag(tag);
    return [];
  } catch (error) {
    return [(error as Error).message];
  }
}

/** What must be corrected before the run can be estimated. A field may be folded away, so each is named. */
export function listFaults(draft: Draft): string[] {
  const numbers = Object.entries(NUMBERS).flatMap(([name, { label, rule }]) => {
    const { fault } = readNumber(draft.numbers[name as NumberName] ?? '', rule);
    return fault ? `${label}: ${fault}` : [];
  });
  const prompts = draft.prompts.flatMap(({ prompt }, index) => {
    const fault = findNameFault(draft, index) ?? (prompt.trim() ? undefined : 'Write its text, or remove it.');
    return fault ? `Prompt ${index + 1}: ${fault}` : [];
  });
  return [...numbers, ...prompts, ...draft.naming.tags.flatMap(findTagFault)];
}

/** Without the name and tags, which do not change an estimate. */
export function buildRequest(dataset: string, draft: Draft): RunRequest {
  const { prompts, modes, student, judge, numbers, rubrics, naming, ...rest } = draft;
  return {
    ...rest,
    ...Object.fromEntries(Object.entries(numbers).map(([name, typed]) => [name, readNumber(typed).value])),
    dataset,
    modes: [...modes, ...prompts.map(({ name, prompt }) => ({ name: name.trim(), prompt }))],
    rubrics: readRubrics(rubrics),
    student: student?.trim() || undefined,
    judge: judge?.trim() || undefined,
  };
}

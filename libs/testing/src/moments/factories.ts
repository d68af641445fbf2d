import type { Ask, Building, Built, InputFile, ItemEntry, OutputFile, Prompt } from '@tutorgauge/domain';
import { fileOfText } from '@tutorgauge/domain';
import { numberAfter, type Gold, type Moment, type Replay } from '@tutorgauge/tasks/moments';

/** An invented moment with the format's quirks. Each field that a tutor must not see holds a word of its own. */
export function aMoment(id = 'set:one', gold: Gold = 'scaffolding', reference?: string): Moment {
  const realTurns = [
    'Turn 3. STUDENT: wait',
    'Turn 4. TUTOR: [PAUSE: 6 seconds]',
    'Turn 4. TUTOR: Think of a REALPIZZA.\nCut it in four.',
    'Turn 5. TUTOR: How many pieces?',
    'Turn 6. STUDENT: four',
    'Turn 7. TUTOR: [SCREEN_UPDATE] A pizza appears.',
    'Turn 7. STUDENT: oh',
  ];
  return {
    id,
    context: [
      { turn_number: 1, role: 'tutor', text: '[PROBLEM_CHANGE: p1] ½ + ¼ = ?' },
      { turn_number: 1, role: 'tutor', text: 'What do you get, "Zoë"? 🙂' },
      { turn_number: 2, role: 'student', text: '2/6\ti think' },
    ],
    dimension: gold,
    student: {
      mode: 'oracle',
      reference: reference ?? realTurns.join('\n'),
      context: 'Grade 4 chat',
      trait: { persona: 'PERSONAWORD', trait_mode: 'joined-3', generator_model: 'none', generated_at: '2026-01-01' },
    },
    rubric: { gold, hint: 'HINTWORD' },
    provenance: {
      conv_id: 'conversation',
      cut_turn: 2,
      turn_start: 1,
      turn_end: 12,
      moment_id: null,
      annotator_id: 'a',
      chosen_cut_turn: 2,
      cut_votes: [
        { cut_turn: 2, votes: 3 },
        { cut_turn: 10, votes: 1 },
      ],
      cluster_size: 4,
    },
  };
}

/** The texts alternate, from the tutor. */
export function aReplay(...texts: string[]): Replay {
  const utterances = texts.map((text, index) => ({
    role: index % 2 ? ('student' as const) : ('tutor' as const),
    text,
  }));
  return { turns: numberAfter(2, utterances), ended_via: 'MAX_TURNS' };
}

export function jsonLines(name: string, rows: unknown[]): InputFile {
  return fileOfText(name, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
}

export async function all<T>(values: AsyncIterable<T>): Promise<T[]> {
  const list: T[] = [];
  for await (const value of values) list.push(value);
  return list;
}

export async function* toStream<T>(values: T[]): AsyncIterable<T> {
  yield* await Promise.resolve(values);
}

export async function finish(building: Building<Moment>): Promise<Built & { entries: ItemEntry<Moment>[] }> {
  const entries: ItemEntry<Moment>[] = [];
  for (;;) {
    const step = await building.next();
    if (step.done) return { ...step.value, entries };
    if ('key' in step.value) entries.push(step.value);
  }
}

export async function collectTexts(files: AsyncIterable<OutputFile>): Promise<Record<string, string>> {
  const texts: Record<string, string> = {};
  for await (const { path, content } of files) {
    texts[path] = typeof content === 'string' ? content : (await all(content)).join('');
  }
  return texts;
}

/** A judge with one answer, or error, for each step. An invalid answer rejects as the services' `ask` does. */
export function aJudge(answers: Record<string, unknown>): { ask: Ask; seen: Record<string, Prompt> } {
  const seen: Record<string, Prompt> = {};
  const ask: Ask = (step, prompt, schema) => {
    seen[step] = { ...prompt, shape: { name: step, schema } };
    const answer = answers[step];
    if (answer instanceof Error) return Promise.reject(answer);
    const { success, data, error } = schema.safeParse(answer);
    return success
      ? Promise.resolve(data)
      : Promise.reject(Object.assign(new Error(error.message), { name: 'CallFailure' }));
  };
  return { ask, seen };
}

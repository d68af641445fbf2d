export interface MomentsOptions {
  /** Characters of conversation before the cut, and after it. */
  contextLength?: number;
  referenceLength?: number;
  /** Sets one set of moments apart from another. */
  tag?: string;
}

const FILLER =
  'We shared the twelve counters between the cups, and then we checked that each cup held the same number. ';
const filler = (length: number): string => FILLER.repeat(Math.ceil(length / FILLER.length));

/**
 * A `moments.jsonl` of generated moments: labels in turn, two to a conversation. Each marks its parts, as in
 * `CONTEXT-7`, `HINT-7`, `PERSONA-7` and `REFERENCE-7`, so that a test can tell who was shown what.
 */
export function momentsFile(
  count: number,
  { contextLength = 0, referenceLength = 0, tag = 'set' }: MomentsOptions = {},
): string {
  const rows = Array.from({ length: count }, (_, index) => {
    const n = index + 1;
    const gold = index % 2 === 0 ? 'scaffolding' : 'rigor';
    const conversation = `${tag}-${Math.floor(index / 2)}`;
    const earlier = Array.from({ length: 2 * Math.ceil(contextLength / 2 / FILLER.length) }, () => FILLER.trim());
    const texts = [...earlier, `CONTEXT-${n} What is ${n} + 8?`, gold === 'rigor' ? `${n + 8}` : 'i dont know'];
    const cut = texts.length;
    return {
      id: `${tag}:${conversation}__hum_${n}_${n + 1}`,
      context: texts.map((text, at) => ({ turn_number: at + 1, role: at % 2 === 0 ? 'tutor' : 'student', text })),
      dimension: gold,
      student: {
        mode: 'oracle',
        reference: `Turn ${cut + 1}. TUTOR: REFERENCE-${n} How did you think about it?\nTurn ${cut + 2}. STUDENT: i counted on\nTurn ${cut + 3}. TUTOR: Good. ${filler(referenceLength)}`,
        context: 'Platform: test',
        trait: {
          persona: `PERSONA-${n} A quiet student.`,
          trait_mode: 'joined-3',
          generator_model: 'none',
          generated_at: '2026-01-01T00:00:00',
        },
      },
      rubric: { gold, hint: `HINT-${n}` },
      provenance: {
        ...{
          conv_id: conversation,
          cut_turn: cut,
          chosen_cut_turn: cut,
          turn_start: cut,
          turn_end: cut + 1,
          cluster_size: 1,
        },
        ...{ moment_id: null, annotator_id: 'generated', cut_votes: [{ cut_turn: cut, votes: 1 }] },
      },
    };
  });
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

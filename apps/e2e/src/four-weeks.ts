import type { Run } from '@tutorgauge/domain';
import type { ProviderRequest, Tutorgauge } from '@tutorgauge/testing';

export const MONDAYS = ['2026-08-31', '2026-09-07', '2026-09-14', '2026-09-21'];
export const SLIP = '6 × 7 = 48';

/**
 * Forty students talk once a week. The first twenty are in grade 7, the next nineteen in grade 10, and the last in
 * grade 3. In the fourth week the tutor miscalculates with the first thirty.
 */
function chatLog(weeks: number[]): string {
  const chats = weeks.flatMap((week) =>
    Array.from({ length: 40 }, (_, student) => ({
      id: `chat-${week}-${student}`,
      student_id: `student-${student}`,
      created_at: new Date(Date.parse(MONDAYS[week]!) + (student % 7) * 86_400_000 + 36_000_000).toISOString(),
      answer: '14',
      metadata: { grade: student < 20 ? 7 : student < 39 ? 10 : 3, mode: '=1+1' },
      messages: [
        { role: 'user', content: 'How do I share 84 sweets, "fairly"?' },
        { role: 'assistant', content: `Start from ${week === 3 && student < 30 ? SLIP : '6 × 7 = 42'}. What next?` },
      ],
    })),
  );
  return chats.map((chat) => JSON.stringify(chat)).join('\n');
}

export async function scoreWeeks(tg: Tutorgauge, weeks: number[], judge = 'builtin/rules'): Promise<Run> {
  const dataset = `weeks-${weeks.join('')}`;
  const options = { keep: ['metadata.grade', 'metadata.mode'] };
  const { failure } = await tg.build(dataset, { conversations: { 'log.jsonl': chatLog(weeks) } }, { options });
  if (failure) throw new Error(failure.message);
  return tg.ended((await tg.client.scoreConversations({ body: { dataset, rubrics: ['essentials'], judge } })).id);
}

/** Names three patterns. By a trial's position modulo 3, it assigns the second, the first or none, and never the third. */
export function explainer({ schema }: ProviderRequest): string | undefined {
  const fields = Object.keys(schema?.properties ?? {});
  if (fields[0] === 'patterns') {
    const pattern = (title: string): object => ({ title, description: 'It slips.', suggestion: 'Check each product.' });
    return JSON.stringify({ patterns: ['<b>Wrong tables</b>', 'Wrong start', 'Unused'].map(pattern) });
  }
  if (!fields[0]?.startsWith('trial_')) return undefined;
  const answers = [
    { pattern: 'pattern_2', quotation: 'start from 6 × 7' },
    { pattern: 'pattern_1', quotation: 'Words that nobody said' },
    { pattern: 'none', quotation: '' },
  ];
  return JSON.stringify(Object.fromEntries(fields.map((name) => [name, answers[Number(name.slice(6)) % 3]])));
}

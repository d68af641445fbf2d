import type { Transaction } from './database';

export interface MergedVotes {
  votes_moved: number;
  votes_dropped: number;
}

/**
 * Makes two voters one. Where both answered the same part of a task, the answer that was handed in last stays, and of
 * two drafts the one that was begun last. A voter is a hash with its project's key, so no other project's votes match.
 */
export async function mergeVoters({ query }: Transaction, from: string, to: string): Promise<MergedVotes> {
  const dropped = await query(
    `DELETE FROM vote WHERE seq IN (
       SELECT seq FROM (
         SELECT seq, row_number() OVER (
           PARTITION BY dataset_id, run_id, sample_id, position, part
           ORDER BY handed_in_at DESC NULLS LAST, seq DESC) AS place
         FROM vote WHERE annotator IN ($1, $2)) ranked
       WHERE place > 1) RETURNING seq`,
    [from, to],
  );
  const moved = await query('UPDATE vote SET annotator = $2 WHERE annotator = $1 RETURNING seq', [from, to]);
  return { votes_moved: moved.length, votes_dropped: dropped.length };
}

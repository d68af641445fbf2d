import type { MigrationInterface, QueryRunner } from 'typeorm';

type Hashes = Record<string, string>;

/** The parts of a 0.1.0 plan that change. */
interface OldPlan {
  judge: { name: string };
  scorer: { name: string; version: number };
  settings: { taxonomy?: boolean };
  prompt_hashes: { players: Hashes; scorer: Hashes };
  rejudges: string | null;
  imported: 'replays' | 'verdicts' | null;
}

function convert({
  scorer,
  settings: { taxonomy, ...settings },
  prompt_hashes,
  rejudges,
  imported,
  ...rest
}: OldPlan): object {
  const kind =
    rejudges === null
      ? { kind: imported ? 'import' : 'play' }
      : { kind: 'rejudge', run_id: rejudges, first: imported ? 'import' : 'play', kept: [] };
  const spec = {
    ...scorer,
    type: scorer.name,
    options: { taxonomy },
    added: false,
    prompt_hashes: prompt_hashes.scorer,
  };
  return { ...kind, ...rest, scorers: [spec], settings, prompt_hashes: prompt_hashes.players };
}

/** A plan says its kind and lists its scorers, and a trial has a verdict from each. */
export class SeveralScorers1798300000000 implements MigrationInterface {
  readonly name = 'SeveralScorers1798300000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE trial RENAME verdict TO verdicts');
    for (const { id } of (await runner.query('SELECT id FROM run')) as { id: string }[]) {
      const [{ plan }] = (await runner.query('SELECT plan FROM run WHERE id = $1', [id])) as [{ plan: OldPlan }];
      await runner.query('UPDATE run SET plan = $2::text::json WHERE id = $1', [id, JSON.stringify(convert(plan))]);
      await runner.query(
        `UPDATE trial SET verdicts = json_build_array(
           json_build_object('scorer', $2::text, 'version', $3::int, 'judge', $4::text, 'verdict', verdicts))
         WHERE run_id = $1 AND verdicts IS NOT NULL`,
        [id, plan.scorer.name, plan.scorer.version, plan.judge.name],
      );
    }
  }

  down(): Promise<void> {
    return Promise.reject(new Error('A run with several scorers has no older form. Restore a backup.'));
  }
}

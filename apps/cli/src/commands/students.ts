import type { Client } from '@tutorgauge/client';
import { IdKind, InputError, type Erasure } from '@tutorgauge/domain';
import { Option, type Command } from 'commander';
import { EXIT } from '../exit-codes';
import type { Globals } from '../options';
import { awaitResult } from '../session/jobs';
import { withClient } from '../session/session';
import { canAsk, confirm } from '../terminal/confirm';
import { erasureText } from '../terminal/erasure-text';
import { counted } from '../terminal/format';
import { note, print } from '../terminal/output';

type Options = Globals & { kind?: IdKind };

const kindOption = (): Option =>
  new Option('--kind <kind>', 'what the ids are, where one could be either').choices(IdKind.options);

export function addStudents(program: Command): void {
  const students = program.command('students').description("erase a child's data on request");
  students
    .command('erase <id...>')
    .description("erase students or transcripts, by their ids in the uploaded files; a speaker's name lists candidates")
    .addOption(kindOption())
    .option('--dry-run', 'show what would go, and erase nothing')
    .option('--yes', 'do not ask first')
    .action(withClient(erase));
  students
    .command('unblock <id...>')
    .description('let erased ids into later uploads again')
    .addOption(kindOption())
    .action(withClient(unblock));
}

async function erase(
  client: Client,
  options: Options & { dryRun?: boolean; yes?: boolean },
  ids: string[],
): Promise<void> {
  const body = { ids, kind: options.kind };
  if (options.dryRun || !options.yes) {
    if (!options.dryRun && !canAsk())
      throw new InputError('An erasure cannot be undone. Add --dry-run to see what would go, or --yes to erase it.');
    const found = await awaitResult<Erasure>(client, await client.dryErasure({ body }));
    if (options.dryRun) return print(options, found, () => [...erasureText(ids, found), 'Nothing was erased.']);
    note(`${erasureText(ids, found).filter(Boolean).join('\n\n')}\n`);
    const outcomes = found.ids.map(({ outcome }) => outcome);
    const canErase = !outcomes.includes('ambiguous') && outcomes.some((outcome) => outcome !== 'name');
    if (!canErase || !(await confirm('Erase for good, and block these ids?'))) {
      process.exitCode = canErase ? EXIT.failed : EXIT.badInput;
      return print(options, found, () => ['Nothing was erased.']);
    }
  }
  const erased = await awaitResult<Erasure>(client, await client.createErasure({ body }));
  const blocked = erased.ids.filter(({ outcome }) => outcome !== 'name').length;
  if (blocked < ids.length) process.exitCode = EXIT.badInput;
  print(options, erased, () => [
    ...erasureText(ids, erased),
    erased.datasets.length > 0
      ? 'The scores of those runs were worked out again. Backups, earlier exports and model providers keep what they have.'
      : 'No dataset lost anything.',
    blocked > 0 && `Later uploads leave out ${counted(blocked, 'id')}, until \`tutorgauge students unblock\`.`,
  ]);
}

async function unblock(client: Client, options: Options, ids: string[]): Promise<void> {
  const outcome = await client.liftBlocks({ body: { ids, kind: options.kind } });
  print(options, outcome, () => [
    `Lifted ${counted(outcome.lifted, 'block')}. The project has ${counted(outcome.blocked, 'blocked id')}.`,
  ]);
}

import type { Command } from 'commander';
import type { DeidOptions } from '../deid/deid-files';
import { action } from '../options';
import { KEEP_WORDS_HELP, REVIEW_HELP, ROSTER_HELP, TUTOR_HELP } from './datasets';

export function addDeid(program: Command): void {
  program
    .command('deid <path...>')
    .description('de-identify transcripts on this machine, with no database')
    .requiredOption('--out <file>', 'the JSON Lines file to write')
    .option('--roster <file>', ROSTER_HELP)
    .option('--tutor <speaker...>', TUTOR_HELP)
    .option('--doubtful', 'list the doubtful spans, to check by eye')
    .option('--list-words', 'list every replaced word, and every word that stays though it looks like a name')
    .option('--keep-words <file>', KEEP_WORDS_HELP)
    .option('--ner <model>', 'add a name-recognition model that runs on this machine: a name on the Hub, or a folder')
    .option('--review <model>', REVIEW_HELP)
    .action(
      action(async (options: DeidOptions, paths: string[]) =>
        (await import('../deid/deid-files')).deidFiles(options, paths),
      ),
    );
}

import { createHash, randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { deidentify, describeRules, loadNameModel, readRoster } from '@tutorgauge/deid';
import { InputError } from '@tutorgauge/domain';
import { isTranscriptFile, readTranscripts } from '@tutorgauge/readers';
import { filesAt, openInputFile, withoutSideFiles } from '../files/inputs';
import { readKeepWords } from '../files/keep-words';
import { save } from '../files/outputs';
import type { Globals } from '../options';
import { count, counted, table } from '../terminal/format';
import { print } from '../terminal/output';
import { WordReport } from './word-report';

export interface DeidOptions extends Globals {
  out: string;
  roster?: string;
  tutor?: string[];
  doubtful?: boolean;
  listWords?: boolean;
  keepWords?: string;
  ner?: string;
  review?: string;
}

type Doubt = Record<'file' | 'place' | 'text' | 'reason', string> & { replacement: string | null };

export async function deidFiles(options: DeidOptions, paths: string[]): Promise<void> {
  if ([...paths, options.roster, options.keepWords].some((path) => path && resolve(path) === resolve(options.out)))
    throw new InputError('--out names an input, which would be lost. Choose another file.');
  const rosters = await filesAt(options.roster ? [options.roster] : []);
  const results = [{ path: options.out, name: options.out }];
  const { transcripts = [] } = withoutSideFiles(
    {
      transcripts: await filesAt(paths, isTranscriptFile),
      roster: rosters,
      results,
    },
    options.keepWords,
  );
  const files = await Promise.all(transcripts.map(openInputFile));
  const roster = rosters[0] && (await readRoster(await openInputFile(rosters[0])));
  const words = await readKeepWords(options.keepWords);
  const ner = options.ner === undefined ? undefined : await loadNameModel(options.ner);
  const review =
    options.review === undefined
      ? undefined
      : await (await import('./reviewer')).createReviewer(options.review, options.config);
  const secret = process.env['TUTORGAUGE_SECRET'];
  const key = secret ? createHash('sha256').update(`deid ${secret}`).digest() : randomBytes(32);

  const account = { out: options.out, transcripts: 0, turns: 0, counts: {} as Record<string, number>, doubtful: 0 };
  const doubts: Doubt[] = [];
  const wordReport = options.listWords ? new WordReport() : undefined;
  async function* lines(): AsyncGenerator<string> {
    for await (const { file, transcript } of readTranscripts(files, { tutors: options.tutor })) {
      // A file is often named after the student, so an id that comes from the file's name is not kept.
      const keepTranscriptId = /\.jsonl?$/i.test(file.name) || !file.name.includes(transcript.transcript_id);
      const cleaned = await deidentify(transcript, { key, roster, review, ner, words, keepTranscriptId });
      const { counts, doubtful } = cleaned;
      wordReport?.add(transcript, cleaned);
      account.transcripts++;
      account.turns += transcript.turns.length;
      account.doubtful += doubtful.length;
      for (const [kind, number] of Object.entries(counts)) account.counts[kind] = (account.counts[kind] ?? 0) + number;
      for (const { field, index, text, reason = '', replacement } of options.doubtful ? doubtful : []) {
        const place = `${transcript.transcript_id}, ${field === 'text' || field === 'speaker' ? `turn ${transcript.turns[index]?.turn_number}` : `event ${index + 1}`}`;
        doubts.push({ file: file.name, place, text, reason, replacement });
      }
      yield `${JSON.stringify(cleaned.transcript)}\n`;
    }
  }
  await save(options.out, lines());

  const lists = { ...(options.doubtful && { doubtful_spans: doubts }), ...wordReport?.toData() };
  print(options, { ...account, ...describeRules({ ner, words }), ...lists }, () => [
    `Wrote ${counted(account.transcripts, 'transcript')} with ${counted(account.turns, 'turn')} to ${options.out}.`,
    table(
      ['Kind', 'Replaced'],
      Object.entries(account.counts).map(([kind, number]) => [kind, count(number)]),
    ),
    ...(wordReport?.toText() ?? []),
    doubts
      .map(
        ({ file, place, text, replacement, reason }) =>
          `${file}: ${place}: "${text}" ${replacement === null ? 'was kept' : `became "${replacement}"`} (${reason})`,
      )
      .join('\n'),
    `${counted(account.doubtful, 'doubtful span')}${options.doubtful ? '' : '; --doubtful lists them'}. Rules miss some details, so read a sample before you share it.`,
  ]);
}

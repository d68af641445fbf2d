import { toText, type Fields } from './fields';
import { isObject } from './json';

const listAt = (value: unknown, key: string): Fields[] =>
  isObject(value) && Array.isArray(value[key]) ? value[key].filter(isObject) : [];

/** The words of an AWS Transcribe job, joined into a row for each run of one speaker's. */
function readTranscribeJob({ results }: Fields): Fields[] | undefined {
  if (!isObject(results) || !Array.isArray(results.transcripts) || !Array.isArray(results.items)) return undefined;
  // Older jobs name a word's speaker only in a second list, under the time at which the word starts.
  const labelled = [...listAt(results.speaker_labels, 'segments'), ...listAt(results.channel_labels, 'channels')];
  const speakers = new Map(
    labelled.flatMap((group) =>
      [group, ...listAt(group, 'items')].map(({ start_time }) => [
        start_time,
        group.speaker_label ?? group.channel_label,
      ]),
    ),
  );
  const rows: { speaker?: string; text: string; start: unknown; end: unknown }[] = [];
  for (const item of listAt(results, 'items')) {
    const text = toText(listAt(item, 'alternatives')[0]?.content);
    const last = rows.at(-1);
    const speaker = toText(item.speaker_label ?? item.channel_label ?? speakers.get(item.start_time));
    if (item.type === 'punctuation') {
      if (last) last.text += text;
    } else if (last && (!speaker || speaker === last.speaker)) {
      last.text += ` ${text}`;
      last.end = item.end_time;
    } else rows.push({ ...(speaker && { speaker }), text, start: item.start_time, end: item.end_time });
  }
  return rows;
}

/** AssemblyAI's times are milliseconds. */
function readAssemblyJob(record: Fields): Fields[] | undefined {
  if (!('audio_url' in record) || !Array.isArray(record.utterances)) return undefined;
  return listAt(record, 'utterances').map(({ speaker, text, start, end }) => ({
    speaker,
    text,
    start: Number(start) / 1000,
    end: Number(end) / 1000,
  }));
}

/** The rows of a speech recogniser's result, where they are not plain segments as WhisperX's are. */
export function readRecognised(record: Fields): Fields[] | undefined {
  return readTranscribeJob(record) ?? readAssemblyJob(record);
}

import type { Preview } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Notice } from '../shell/states';
import { count, plural } from '../text/format';
import { reword } from '../text/wording';

/** What stands between an upload and its dataset: files that are left out, transcripts with no tutor, and the rest. */
export function Problems({ preview }: { preview: Preview }): ReactNode {
  // A preview that was stored before an upgrade has neither list.
  const { problem, role, transcripts, without_tutor, tutorless = [], bad_files = [] } = preview;
  const leftOut = bad_files.filter((text) => text !== problem);
  return (
    <>
      {leftOut.length > 0 && (
        <Notice>
          <p>
            {plural(leftOut.length, 'file')} cannot be read, and {leftOut.length === 1 ? 'is' : 'are'} left out.
          </p>
          <ul className="problems" aria-label="Files that are left out" tabIndex={0}>
            {leftOut.map((text, index) => (
              <li key={index}>{reword(text)}</li>
            ))}
          </ul>
        </Notice>
      )}
      {without_tutor > 0 && (problem || role === 'transcripts') && (
        <Notice>
          <p>
            {count(without_tutor)} of {plural(transcripts, 'transcript')} {without_tutor === 1 ? 'has' : 'have'} no
            tutor yet. Tick the tutor below.
          </p>
          <ul className="problems" aria-label="Transcripts with no tutor" tabIndex={0}>
            {tutorless.map(({ file, transcript, speakers }, index) => (
              <li key={index}>
                <strong>{file.includes(transcript) ? file : `${transcript} in ${file}`}</strong>: {speakers.join(', ')}
              </li>
            ))}
            {without_tutor > tutorless.length && <li>And {count(without_tutor - tutorless.length)} more</li>}
          </ul>
        </Notice>
      )}
      {problem && !(without_tutor > 0 && problem.endsWith('among the speakers.')) && (
        <Notice tone="bad">{problem}</Notice>
      )}
    </>
  );
}

import type { Preview } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { toQueryString, useAddress } from '../shell/address';
import { Card } from '../shell/page';
import { count } from '../text/format';
import { TranscriptList, WholeTranscript } from './transcripts';
import type { Choosing } from './word-choices';
import { WORD_LISTS, WordTable } from './word-table';

const TABS = ['replaced_words', 'kept_words', 'transcripts'] as const;

export function Changes(props: { upload: string; preview: Preview; choosing: Choosing }): ReactNode {
  const { lists, transcripts } = props.preview;
  const [{ position, ...address }] = useAddress();
  const list = TABS.find((tab) => tab === address.list) ?? 'replaced_words';
  return (
    <Card
      title="Names and personal details"
      about="Rules can miss a name, or take a word of the lesson for one. Check both lists, and read some transcripts."
    >
      <nav className="tabs" aria-label="Lists">
        {TABS.map((tab) => (
          <Link key={tab} to={toQueryString({ list: tab })} preventScrollReset aria-current={tab === list || undefined}>
            {tab === 'transcripts'
              ? `Transcripts (${count(transcripts)})`
              : `${WORD_LISTS[tab].title} (${count(lists[tab].found)})`}
          </Link>
        ))}
      </nav>
      {list !== 'transcripts' ? (
        <WordTable key={list} list={list} {...props} />
      ) : position ? (
        <WholeTranscript position={position} {...props} />
      ) : (
        <TranscriptList {...props} />
      )}
    </Card>
  );
}

import { Button, Checkbox, TextInput } from '@mantine/core';
import type { Preview } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { Card } from '../shell/page';
import { Table } from '../shell/table';
import { count, plural } from '../text/format';

const SPEAKERS_SHOWN = 12;

interface SpeakersProps {
  speakers: Preview['speakers'];
  /** Null until the choice differs from the preview's. */
  chosen: string[] | null;
  onChoose: (tutors: string[] | null) => void;
  onApply: () => void;
  applying: boolean;
}

export function Speakers({ speakers, chosen, onChoose, onApply, applying }: SpeakersProps): ReactNode {
  const [search, setSearch] = useState('');
  const previewed = speakers.filter(({ tutor }) => tutor).map(({ name }) => name);
  const tutors = chosen ?? previewed;
  const found = speakers.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  function toggle(name: string): void {
    const next = tutors.includes(name) ? tutors.filter((other) => other !== name) : [...tutors, name];
    onChoose(next.length === previewed.length && next.every((each) => previewed.includes(each)) ? null : next);
  }
  const finder = speakers.length > SPEAKERS_SHOWN && (
    <TextInput
      size="xs"
      aria-label="Find a speaker"
      placeholder="Find a speaker"
      value={search}
      onChange={(event) => setSearch(event.currentTarget.value)}
    />
  );
  return (
    <Card title="Who is the tutor?" about="Tick every tutor. Everyone else is a student." actions={finder}>
      <Table
        label="Speakers"
        rows={found.slice(0, SPEAKERS_SHOWN)}
        columns={[
          {
            title: 'Speaker',
            width: '32%',
            cell: ({ name }) => <Checkbox label={name} checked={tutors.includes(name)} onChange={() => toggle(name)} />,
          },
          { title: 'First words', cell: ({ first_words }) => <span className="muted small">{first_words}</span> },
          { title: 'Turns', numeric: true, cell: ({ turns }) => count(turns) },
        ]}
      />
      {found.length > SPEAKERS_SHOWN && (
        <p className="muted small">Search to see the other {plural(found.length - SPEAKERS_SHOWN, 'speaker')}.</p>
      )}
      {chosen && (
        <div>
          <Button loading={applying} onClick={onApply}>
            Update the preview
          </Button>
        </div>
      )}
    </Card>
  );
}

import { Button } from '@mantine/core';
import type { LabellingTask } from '@tutorgauge/domain';
import type { SpanAnswer, TranscriptView } from '@tutorgauge/labelling/moments';
import { useState, type ReactNode } from 'react';
import { useAddress } from '../../shell/address';
import { Card } from '../../shell/page';
import { Notice } from '../../shell/states';
import { SavingFault } from '../hand-in';
import { Status } from '../status';
import { useVotes, type Votes } from '../votes';
import { BLANK, cutAt, spanBetween, parseSpan, titleOfSpan, type Span } from './span';
import { SpanForm } from './span-form';
import { TurnPicker } from './turn-picker';

interface SpanListProps {
  spans: Span[];
  votes: Votes<SpanAnswer>;
  onOpen: (span: Span) => void;
}

function SpanList({ spans, votes, onOpen }: SpanListProps): ReactNode {
  return (
    <Card title="Moments" about="Give your own view of each. Nobody sees another teacher’s answer.">
      <ul className="span-list">
        {spans.map((span) => {
          const vote = votes.all.get(span.part);
          return (
            <li key={span.part}>
              <Button variant="light" size="compact-sm" onClick={() => onOpen(span)}>
                {titleOfSpan(span)}
              </Button>
              <Status status={vote ? (vote.standing ? 'done' : 'started') : 'open'} />
            </li>
          );
        })}
      </ul>
    </Card>
  );
}

function Marking({ anchor, onCancel }: { anchor: number | null; onCancel: () => void }): ReactNode {
  return (
    <Card title="Mark a new moment">
      <p role="status">
        {anchor === null
          ? 'Click the turn where it begins, then the turn where it ends.'
          : `It begins at turn ${anchor}. Now click the turn where it ends.`}
      </p>
      {anchor === null ? (
        <p className="muted small">
          By keyboard: <kbd>↑</kbd> <kbd>↓</kbd> move through the turns, and <kbd>Enter</kbd> picks one.
        </p>
      ) : (
        <div>
          <Button variant="default" size="compact-sm" onClick={onCancel}>
            Start again
          </Button>
        </div>
      )}
    </Card>
  );
}

export function TranscriptTask({ task }: { task: LabellingTask }): ReactNode {
  const { turns, offered } = task.view as TranscriptView;
  const votes = useVotes<SpanAnswer>(task);
  const [address, setAddress] = useAddress();
  const [anchor, setAnchor] = useState<number | null>(null);
  const span = parseSpan(address.span);
  const vote = span ? votes.all.get(span.part) : undefined;
  const offer = offered.find(({ part }) => part === span?.part);
  const spans = [...new Set([...offered.map(({ part }) => part), ...votes.all.keys()])]
    .flatMap((part) => parseSpan(part) ?? [])
    .sort((a, b) => a.start - b.start || a.end - b.end);
  const overlapped = span && !offer && !vote && spans.find(({ start, end }) => start <= span.end && span.start <= end);

  function open(next: Span | null): void {
    setAnchor(null);
    setAddress({ span: next?.part });
  }

  function pick(turn: number): void {
    if (!span) return anchor === null ? setAnchor(turn) : open(spanBetween(anchor, turn));
    const cut_turn = cutAt(turns, span, turn);
    if (cut_turn !== null && !vote?.handed_in) votes.edit(span.part, { ...(vote?.answer ?? BLANK), cut_turn });
  }

  const back = (
    <Button variant="default" size="compact-sm" onClick={() => open(null)}>
      All moments
    </Button>
  );
  return (
    <div className="workbench">
      <TurnPicker
        turns={turns}
        span={span}
        cut={vote?.answer.cut_turn ?? null}
        anchor={anchor}
        onPick={pick}
        onDrag={open}
        onCancel={() => open(null)}
      />
      <div className="beside stack">
        {span ? (
          <Card title={titleOfSpan(span)} actions={back}>
            {overlapped && (
              <Notice tone="plain">
                <p>A moment here is marked already. If you mean the same one, answer that, so your votes add up.</p>
                <div>
                  <Button variant="default" size="compact-sm" onClick={() => open(overlapped)}>
                    Open {titleOfSpan(overlapped).toLowerCase()}
                  </Button>
                </div>
              </Notice>
            )}
            <SpanForm
              key={span.part}
              turns={turns}
              span={span}
              proposal={offer?.proposal ?? null}
              votes={votes}
              onRemoved={() => open(null)}
            />
          </Card>
        ) : (
          <>
            <SavingFault votes={votes} />
            {spans.length > 0 && <SpanList spans={spans} votes={votes} onOpen={open} />}
            <Marking anchor={anchor} onCancel={() => setAnchor(null)} />
          </>
        )}
      </div>
    </div>
  );
}

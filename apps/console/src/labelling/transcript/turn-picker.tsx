import type { MomentTurn } from '@tutorgauge/tasks/moments';
import { memo, useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Cut, Turn } from '../../conversation/conversation';
import { holds, spanBetween, type Span, type Turns } from './span';

interface TurnPickerProps {
  turns: Turns;
  /** The span that is being answered. Picking one of its turns sets the cut. */
  span: Span | null;
  cut: number | null;
  /** The first turn of a span that is being marked. */
  anchor: number | null;
  onPick: (turn: number) => void;
  onDrag: (span: Span) => void;
  onCancel: () => void;
}

const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** Typesetting is slow, so it is not done again at each keystroke in the form. */
const Rows = memo(function Rows({ rows }: { rows: MomentTurn[] }): ReactNode {
  return (
    <ol className="conversation" role="presentation">
      {rows.map((row, index) => (
        <Turn key={index} turn={row} />
      ))}
    </ol>
  );
});

/** A transcript whose turns are picked by click, drag or keyboard. It is one stop for the Tab key. */
export function TurnPicker({ turns, span, cut, anchor, onPick, onDrag, onCancel }: TurnPickerProps): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const [focused, setFocused] = useState(0);
  const [pointed, setPointed] = useState<number | null>(null);
  const [pressed, setPressed] = useState<number | null>(null);
  const from = anchor ?? (pressed === pointed ? null : pressed);
  const marked = span ?? (from === null ? null : spanBetween(from, pointed ?? from));

  useEffect(() => {
    const rows = [...(list.current?.querySelectorAll('[aria-selected=true]') ?? [])];
    if (span?.part) for (const row of [rows.at(-1), rows[0]]) row?.scrollIntoView({ block: 'nearest' });
  }, [span?.part]);

  function onKeyDown(event: KeyboardEvent, index: number, turn: number): void {
    const step = STEPS[event.key];
    if (step) (list.current?.children[Math.max(0, Math.min(turns.length - 1, index + step))] as HTMLElement).focus();
    else if (event.key === 'Enter' || event.key === ' ') onPick(turn);
    else if (event.key === 'Escape') onCancel();
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={list}
      className="card turn-picker"
      role="listbox"
      aria-label="Turns of the transcript"
      aria-multiselectable
      data-answering={span ? true : undefined}
      onMouseLeave={() => setPressed(null)}
    >
      {turns.map(({ turn_number: turn, role, rows }, index) => {
        const line = turn === cut && <Cut>The cut: what should the tutor do now?</Cut>;
        return (
          <div
            key={turn}
            role="option"
            aria-selected={marked !== null && holds(marked, turn)}
            tabIndex={index === focused ? 0 : -1}
            onFocus={() => {
              setFocused(index);
              setPointed(turn);
            }}
            onKeyDown={(event) => onKeyDown(event, index, turn)}
            onClick={() => onPick(turn)}
            onMouseEnter={() => setPointed(turn)}
            onMouseDown={({ button }) => setPressed(button === 0 ? turn : null)}
            onMouseUp={() => {
              if (!span && pressed !== null && pressed !== turn) onDrag(spanBetween(pressed, turn));
              setPressed(null);
            }}
          >
            {role === 'tutor' && line}
            <Rows rows={rows} />
            {role === 'student' && line}
          </div>
        );
      })}
    </div>
  );
}

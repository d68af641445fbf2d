import { Button } from '@mantine/core';
import { IconScissors } from '@tabler/icons-react';
import type { ConversationTurn, Miss } from '@tutorgauge/domain';
import { useState, type ReactNode } from 'react';
import { Tick } from '../shell/tick';
import { plural, words } from '../text/format';
import { highlightMisses, type Highlight } from '../text/highlights';
import { Prose } from '../text/prose';
import './conversation.css';

const SCREEN_EVENT = /^\[[A-Z_]+[:\]]/;

type ShownTurn = Pick<ConversationTurn, 'role' | 'text'> & { turn_number: number; event?: boolean };

interface TurnProps {
  turn: ShownTurn;
  /** The turn before was the same speaker's. */
  continues?: boolean;
  highlights?: Highlight[];
  /** The trial's. Those that name this turn are marked. */
  misses?: Miss[];
  /** The tutor under test wrote it, so a text that is dressed as a screen event is still its speech. */
  played?: boolean;
}

function nameSpeaker({ role, text, event }: ShownTurn, played?: boolean): string {
  if (event || (played && role === 'event')) return 'Event';
  return role === 'event' || (!played && role === 'tutor' && SCREEN_EVENT.test(text)) ? 'Screen' : words(role);
}

/** One turn, for an `<ol className="conversation">`. */
export function Turn({ turn, continues, highlights = [], misses = [], played }: TurnProps): ReactNode {
  const { turn_number, role, text, event } = turn;
  const missed = misses.filter((miss) => role === 'tutor' && !event && miss.turn === turn_number);
  const speaker = nameSpeaker(turn, played);
  const isEvent = speaker === 'Event' || speaker === 'Screen';
  return (
    <li className="turn" data-role={isEvent ? 'screen' : role} data-continues={continues || undefined}>
      <span className="speaker">{speaker}</span>
      <div className="said">
        <Prose text={text} highlights={[...highlights, ...highlightMisses(text, missed)]} />
        {missed.map(({ metric, level }) => (
          <div key={metric} className="small">
            <Tick good={false}>
              {words(metric)}: {level}
            </Tick>
          </div>
        ))}
      </div>
      <span className="turn-number">{turn_number}</span>
    </li>
  );
}

interface ConversationProps {
  turns: ShownTurn[];
  played?: boolean;
  /** For each turn. */
  highlights?: Highlight[][];
  misses?: Miss[];
  /** Shows only this many turns, from this end, until the reader asks for all. */
  fold?: { keep: 'first' | 'last'; turns: number };
}

export function Conversation({ turns, highlights, misses, fold, played }: ConversationProps): ReactNode {
  const [open, setOpen] = useState(false);
  const hidden = fold ? Math.max(turns.length - fold.turns, 0) : 0;
  const from = !open && fold?.keep === 'last' ? hidden : 0;
  const shown = turns.slice(from, open ? undefined : from + turns.length - hidden);
  const toggle = hidden > 0 && (
    <Button variant="subtle" size="compact-xs" aria-expanded={open} onClick={() => setOpen(!open)}>
      {open ? 'Hide' : 'Show'} {plural(hidden, fold?.keep === 'last' ? 'earlier turn' : 'later turn')}
    </Button>
  );
  const identifySpeaker = (turn?: ShownTurn): string | undefined => turn && nameSpeaker(turn, played);
  return (
    <div className="stack tight">
      {fold?.keep === 'last' && toggle}
      <ol className="conversation">
        {shown.map((turn, index) => (
          <Turn
            key={from + index}
            turn={turn}
            played={played}
            continues={identifySpeaker(shown[index - 1]) === identifySpeaker(turn)}
            highlights={highlights?.[from + index]}
            misses={misses}
          />
        ))}
      </ol>
      {fold?.keep === 'first' && toggle}
    </div>
  );
}

/** The place where the real conversation stops and the tutor under test takes over. */
export function Cut({ children = 'The cut' }: { children?: ReactNode }): ReactNode {
  return (
    <p className="cut">
      <IconScissors size={15} aria-hidden />
      {children}
    </p>
  );
}

import type { Run } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { cellTitle } from '../runs/cell-name';
import type { Cell } from '../runs/paths';
import { useAddress } from '../shell/address';
import { Choice } from '../shell/choice';
import { Card } from '../shell/page';

export function cellOptions({ cells }: Run): { value: string; label: string }[] {
  return cells.map((cell, index) => ({ value: String(index), label: cellTitle(cell) }));
}

interface CellDetailProps {
  run: Run;
  title: string;
  about: string;
  children: (cell: Cell, index: number) => ReactNode;
}

/** A card that shows one cell at a time on a screen, and every cell on paper. */
export function CellDetail({ run, children, ...heading }: CellDetailProps): ReactNode {
  const [address, setAddress] = useAddress();
  const chosen = run.cells[Number(address.cell)] ? Number(address.cell) : 0;
  const choice = run.cells.length > 1 && (
    <Choice label="Tutor" options={cellOptions(run)} value={chosen} onChange={(cell) => setAddress({ cell })} />
  );
  return (
    <Card {...heading} actions={choice}>
      {run.cells.map((cell, index) => (
        <div key={index} className={index === chosen ? 'stack keep-together' : 'stack keep-together print-only'}>
          <h3 className="print-only">{cellTitle(cell)}</h3>
          {children(cell, index)}
        </div>
      ))}
    </Card>
  );
}

import { Button, Checkbox, NativeSelect } from '@mantine/core';
import type { Preview } from '@tutorgauge/domain';
import type { ReactNode } from 'react';
import { Card } from '../shell/page';

export type FieldChoice = Pick<Preview, 'keep' | 'date_order'>;

interface FieldsProps {
  preview: Preview;
  /** Null until the choice differs from the preview's. */
  chosen: FieldChoice | null;
  onChoose: (choice: FieldChoice | null) => void;
  onApply: () => void;
  applying: boolean;
}

/** Which of a log's fields become tags, and how its dates are read. */
export function Fields({ preview, chosen, onChoose, onApply, applying }: FieldsProps): ReactNode {
  const { keep, date_order } = chosen ?? preview;
  const asksOrder = preview.date_order !== undefined || preview.problem?.includes('--date-order');
  if (preview.fields.length === 0 && !asksOrder) return null;
  function choose(next: FieldChoice): void {
    const isSame = next.keep.length === preview.keep.length && next.keep.every((path) => preview.keep.includes(path));
    onChoose(isSame && next.date_order === preview.date_order ? null : next);
  }
  return (
    <Card title="Fields" about="Results can be broken down by a field that you keep. The others are not stored.">
      {preview.fields.length > 0 && (
        <Checkbox.Group label="Keep as tags" value={keep} onChange={(paths) => choose({ keep: paths, date_order })}>
          <div className="stack tight" style={{ marginTop: 6 }}>
            {preview.fields.map((path) => (
              <Checkbox key={path} value={path} label={path} />
            ))}
          </div>
        </Checkbox.Group>
      )}
      {asksOrder && (
        <NativeSelect
          label="01/02/2026 is"
          data={[
            { value: '', label: 'Not known' },
            { value: 'dmy', label: '1 February' },
            { value: 'mdy', label: 'January 2' },
          ]}
          value={date_order ?? ''}
          onChange={({ currentTarget: { value } }) =>
            choose({ keep, date_order: (value || undefined) as FieldChoice['date_order'] })
          }
        />
      )}
      {chosen && (
        <div>
          <Button loading={applying} onClick={onApply}>
            Check these fields
          </Button>
        </div>
      )}
    </Card>
  );
}

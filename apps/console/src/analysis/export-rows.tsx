import { Button, Checkbox, Group, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState, type ReactNode } from 'react';
import { Download } from '../shell/download';

const FORMATS = [
  ['csv', 'CSV'],
  ['jsonl', 'JSON Lines'],
] as const;

export function ExportRows({ runId }: { runId: string }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const [text, setText] = useState(true);
  return (
    <>
      <Button variant="default" size="xs" onClick={open}>
        Rows
      </Button>
      <Modal opened={opened} onClose={close} title="One row for each trial">
        <div className="stack">
          <p>Each row has the item’s id, the tutor, the mode, the item’s tags and a column for each metric.</p>
          <Checkbox
            label="With the conversations and the judge’s quotations"
            checked={text}
            onChange={(event) => setText(event.currentTarget.checked)}
          />
          <Group gap="xs">
            {FORMATS.map(([format, title]) => (
              <Download
                key={format}
                name={`${runId}${text ? '' : '-no-text'}.${format}`}
                get={(client) => client.exportRows({ id: runId, query: { format, text: text ? 'true' : 'false' } })}
              >
                {title}
              </Download>
            ))}
          </Group>
        </div>
      </Modal>
    </>
  );
}

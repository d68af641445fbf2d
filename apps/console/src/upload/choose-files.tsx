import { Button, CloseButton, FileButton } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { UploadFile } from '@tutorgauge/client';
import { useRef, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useClient } from '../api/session';
import { toQueryString, useAddress } from '../shell/address';
import { Card, Page } from '../shell/page';
import { Failed } from '../shell/states';
import { plural } from '../text/format';

const FILES_SHOWN = 8;

const PLACES = {
  transcripts: {
    title: 'Transcripts',
    about: 'Spreadsheets, Zoom or Teams transcripts, captions or chat logs: CSV, XLSX, VTT, SRT, DOCX, TXT or JSON.',
    choose: 'Choose transcripts',
  },
  conversations: {
    title: 'Conversations',
    about: 'Your application’s log as JSON Lines or CSV, or any other transcripts. Each conversation is kept whole.',
    choose: 'Choose conversations',
  },
  roster: {
    title: 'Roster (optional)',
    about: 'One list of your students’ and tutors’ names, so that fewer are missed.',
    choose: 'Choose a roster',
  },
  annotations: {
    title: 'Annotations (optional)',
    about: 'Moments that teachers have marked already. They can also label here afterwards.',
    choose: 'Choose annotations',
  },
};
type Role = keyof typeof PLACES;

const isSame = (a: File, b: File): boolean =>
  a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

function DropPlace({
  role,
  files,
  onFiles,
}: {
  role: Role;
  files: File[];
  onFiles: (files: File[]) => void;
}): ReactNode {
  const { title, about, choose } = PLACES[role];
  const [over, setOver] = useState(false);
  const reset = useRef<() => void>(null);
  function add(added: File[]): void {
    const fresh = added.filter((file) => !files.some((other) => isSame(file, other)));
    if (added.length > 0) onFiles(role === 'roster' ? added.slice(0, 1) : [...files, ...fresh]);
    reset.current?.();
  }
  return (
    <Card title={title} about={about}>
      <div
        className="drop-place"
        data-role={role}
        data-over={over || undefined}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          add([...event.dataTransfer.files]);
        }}
      >
        <FileButton multiple={role !== 'roster'} resetRef={reset} onChange={(chosen) => add([chosen ?? []].flat())}>
          {(props) => (
            <Button variant="default" {...props}>
              {choose}
            </Button>
          )}
        </FileButton>
        <span className="muted">or drop {role === 'roster' ? 'it' : 'them'} here</span>
      </div>
      {files.length > 0 && (
        <ul className="chosen-files small" aria-label={`Chosen: ${role}`}>
          {files.slice(0, FILES_SHOWN).map((file, index) => (
            <li key={index}>
              {file.name}
              <CloseButton
                size="sm"
                aria-label={`Remove ${file.name}`}
                onClick={() => onFiles(files.toSpliced(index, 1))}
              />
            </li>
          ))}
          {files.length > FILES_SHOWN && <li>and {plural(files.length - FILES_SHOWN, 'more file')}</li>}
        </ul>
      )}
    </Card>
  );
}

export function ChooseFiles({ main = 'transcripts' }: { main?: 'transcripts' | 'conversations' }): ReactNode {
  const client = useClient();
  const navigate = useNavigate();
  const [files, setFiles] = useState<Record<Role, File[]>>({
    transcripts: [],
    conversations: [],
    roster: [],
    annotations: [],
  });
  const [{ add }] = useAddress();
  const send = useMutation({
    async mutationFn() {
      const body = (Object.keys(PLACES) as Role[]).flatMap((role) =>
        files[role].map((content): UploadFile => ({ role, name: content.name, content })),
      );
      // A dropped folder cannot be read, and would pass for a broken connection.
      for (const { name, content } of body) {
        await content
          .stream()
          .getReader()
          .read()
          .catch(() => {
            throw new Error(`“${name}” cannot be read. If it is a folder, choose the files inside it.`);
          });
      }
      return client.createUpload({ body });
    },
    onSuccess: ({ id }) => navigate(`/upload/${id}${toQueryString({ add })}`),
  });
  const place = (role: Role): ReactNode => (
    <DropPlace
      role={role}
      files={files[role]}
      onFiles={(chosen) => {
        setFiles({ ...files, [role]: chosen });
        if (send.isError) send.reset();
      }}
    />
  );
  return (
    <Page
      title={add ? `Add lessons to ${add}` : `Upload ${main}`}
      about="Names and personal details are replaced. You check the result before a dataset is made."
      back={{ to: '/datasets', title: 'Datasets' }}
    >
      {place(main)}
      <div className="columns">
        {place('roster')}
        {main === 'transcripts' && place('annotations')}
      </div>
      {send.error && <Failed error={send.error} />}
      <div className="outcome">
        <Button disabled={files[main].length === 0} loading={send.isPending} onClick={() => send.mutate()}>
          Upload and preview
        </Button>
        <span className="muted small">The files are kept encrypted, for an hour at most. No model sees them.</span>
      </div>
    </Page>
  );
}

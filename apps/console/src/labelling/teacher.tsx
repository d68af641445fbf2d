import { Button, TextInput } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import { createContext, use, useState, type ReactNode } from 'react';
import { Outlet } from 'react-router';
import { useSession } from '../api/session';
import { Page } from '../shell/page';

const TeacherContext = createContext<{ name: string; forget: () => void } | null>(null);

/** The name that the teacher typed. With a key there is none, since the key says who they are. */
export function useTeacher(): string | undefined {
  return use(TeacherContext)?.name;
}

export function ChangeTeacher(): ReactNode {
  const teacher = use(TeacherContext);
  return (
    teacher && (
      <Button variant="default" size="xs" maw="16rem" onClick={teacher.forget}>
        Not {teacher.name}?
      </Button>
    )
  );
}

function AskName({ onName }: { onName: (name: string) => void }): ReactNode {
  const [typed, setTyped] = useState('');
  return (
    <Page title="Who is labelling?" back={{ to: '/labelling', title: 'Labelling' }}>
      <form
        className="card stack"
        style={{ maxWidth: '28rem' }}
        onSubmit={(event) => {
          event.preventDefault();
          onName(typed.trim());
        }}
      >
        <TextInput
          label="Your name"
          description="Type it the same way each time to find your work again. The server keeps only a code made from it."
          autoFocus
          maxLength={100}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <Button type="submit" disabled={!typed.trim()}>
          Start labelling
        </Button>
      </form>
    </Page>
  );
}

/** A layout route that asks for a name where the server asks for no key. */
export function NamedTeacher(): ReactNode {
  const [name, setName] = useSessionStorage({
    key: 'tutorgauge-teacher',
    defaultValue: '',
    getInitialValueInEffect: false,
  });
  if (useSession().me.actor !== 'local') return <Outlet />;
  if (!name) return <AskName onName={setName} />;
  return (
    <TeacherContext value={{ name, forget: () => setName('') }}>
      <Outlet />
    </TeacherContext>
  );
}

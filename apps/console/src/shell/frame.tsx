import { ActionIcon, Button, Group, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconGauge, IconMoon, IconSun } from '@tabler/icons-react';
import { useRef, type ReactNode } from 'react';
import { NavLink } from 'react-router';
import { Places } from './places';

export interface Destination {
  to: string;
  title: string;
  /** Current only at this very address, and not below it. */
  end?: boolean;
}

export function Brand(): ReactNode {
  return (
    <span className="brand">
      <IconGauge size={22} aria-hidden /> Tutorgauge
    </span>
  );
}

function SchemeSwitch(): ReactNode {
  // Mantine's way to stop transitions adds a style element, which a report's policy forbids.
  const { setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const other = useComputedColorScheme() === 'dark' ? 'light' : 'dark';
  return (
    <ActionIcon variant="default" aria-label={`Use the ${other} theme`} onClick={() => setColorScheme(other)}>
      {other === 'dark' ? <IconMoon size={16} aria-hidden /> : <IconSun size={16} aria-hidden />}
    </ActionIcon>
  );
}

export function Links({ destinations }: { destinations: Destination[] }): ReactNode {
  return destinations.map(({ to, title, end }) => (
    <NavLink key={to} to={to} end={end}>
      {title}
    </NavLink>
  ));
}

interface FrameProps {
  destinations: Destination[];
  corner?: ReactNode;
  children: ReactNode;
}

/** The bar and the content area, of the console and of a report. */
export function Frame({ destinations, corner, children }: FrameProps): ReactNode {
  const content = useRef<HTMLElement>(null);
  return (
    <>
      <header className="top-bar">
        <Button className="skip" pos="absolute" onClick={() => content.current?.focus()}>
          Skip to the content
        </Button>
        <div>
          <Brand />
          <nav aria-label="Main">
            <Links destinations={destinations} />
          </nav>
          <Group gap="xs">
            {corner}
            <SchemeSwitch />
          </Group>
        </div>
      </header>
      <main ref={content} tabIndex={-1}>
        {children}
      </main>
      <Places />
    </>
  );
}

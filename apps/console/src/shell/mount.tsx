import '@mantine/core/styles.css';
import 'katex/dist/katex.min.css';
import './theme.css';
import './layout.css';
import './parts.css';
import './print.css';
import { createTheme, MantineProvider } from '@mantine/core';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import type { DataRouter } from 'react-router';
import { RouterProvider } from 'react-router/dom';
import { createQueryClient } from '../api/queries';
import { ignoreDoubleClicks } from './double-click';

const theme = createTheme({
  defaultRadius: 'md',
  respectReducedMotion: true,
  components: {
    // The scroll lock adds a style element without the nonce.
    Modal: { defaultProps: { lockScroll: false, centered: true, closeButtonProps: { 'aria-label': 'Close' } } },
    Checkbox: { defaultProps: { radius: 'sm' } },
    Badge: { defaultProps: { variant: 'default', radius: 'sm' } },
    InputWrapper: { defaultProps: { inputWrapperOrder: ['label', 'input', 'description', 'error'] } },
  },
});

const queries = createQueryClient();

/** Starts the console or a report. The theme is in theme.css, since a report's policy allows no style made at run time. */
export function mount(router: DataRouter): void {
  const nonce = document.querySelector<HTMLMetaElement>('meta[property=csp-nonce]')?.nonce ?? '';
  ignoreDoubleClicks();
  createRoot(document.getElementById('root')!).render(
    <StrictMode>
      <MantineProvider
        theme={theme}
        defaultColorScheme="auto"
        withCssVariables={false}
        withGlobalClasses={false}
        getStyleNonce={() => nonce}
      >
        <QueryClientProvider client={queries}>
          <RouterProvider router={router} />
        </QueryClientProvider>
      </MantineProvider>
    </StrictMode>,
  );
}

// Usage: node apps/console/build.mjs [OUT]. Writes OUT/console/ and OUT/report/template.html; OUT is dist by default.
import react from '@vitejs/plugin-react';
import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { build } from 'vite';

const root = import.meta.dirname;
const out = resolve(process.argv[2] ?? join(root, '../../dist'));

/** KaTeX lists each font in three formats, and every browser that runs React 19 reads the first. */
const onlyWoff2 = {
  name: 'only-woff2',
  enforce: 'pre',
  transform: (code, id) =>
    id.endsWith('katex.min.css') ? code.replace(/,url\([^)]+\.(?:woff|ttf)\) format\("\w+"\)/g, '') : null,
};

function bundle({ rolldownOptions, ...options }, html) {
  return build({
    root,
    html,
    configFile: false,
    envDir: false,
    logLevel: 'warn',
    plugins: [onlyWoff2, react()],
    resolve: { tsconfigPaths: true },
    build: {
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2000,
      modulePreload: false,
      ...options,
      rolldownOptions: { checks: { pluginTimings: false }, ...rolldownOptions },
    },
  });
}

const toCspHash = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

async function buildReport() {
  const { output } = await bundle({
    write: false,
    cssCodeSplit: false,
    assetsInlineLimit: Infinity,
    rolldownOptions: { input: join(root, 'src/report/main.tsx'), output: { format: 'iife' } },
  });
  // Inside a script element, these two would end it or change how its end is found.
  const script = output[0].code.replace(/<(?=\/script|!--)/gi, '\\x3c');
  const style = output.find(({ fileName }) => fileName.endsWith('.css')).source;
  const policy = [
    "default-src 'none'",
    `script-src ${toCspHash(script)}`,
    `style-src ${toCspHash(style)}`,
    "style-src-attr 'unsafe-inline'",
    'img-src data:',
    'font-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  await mkdir(join(out, 'report'), { recursive: true });
  await writeFile(
    join(out, 'report/template.html'),
    `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>Tutorgauge report</title>
<style>${style}</style>
</head>
<body>
<div id="root"></div>
<noscript>This report needs JavaScript. It uses no network.</noscript>
<script type="application/json" id="report-data">REPORT_DATA</script>
<script>${script}</script>
</body>
</html>
`,
  );
}

await Promise.all([
  bundle({ outDir: join(out, 'console'), emptyOutDir: true, license: true }, { cspNonce: 'CSP_NONCE' }),
  buildReport(),
]);

// npm runs this before it packs the checkout, or installs it by path or from a git URL.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { installAndBuild, root } from './install.mjs';

// `npx tutorgauge` in the checkout links it anew each time, and must not rebuild under a running server.
if (process.env.npm_command === 'exec' && existsSync(join(root, 'dist/main.js'))) process.exit();

// Only an importer needs the client's types, so the ordinary build leaves them out.
installAndBuild(['cli', 'client']);

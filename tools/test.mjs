// `npm test`: installs what it needs, builds, and runs the tests of every project in one Jest.
import { installAndBuild } from './install.mjs';

installAndBuild();
await import('./jest.mjs');

import { z } from 'zod';

// Zod would otherwise try `new Function`, which the content security policy reports. Import this before any schema.
z.config({ jitless: true });

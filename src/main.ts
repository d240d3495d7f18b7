#!/usr/bin/env node
const { serve } = await import('./server/serve.ts');
await serve({ examples: process.argv.includes('--examples') });

import { globSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vitest/config';
import { HERE, isRedirected } from './apps/oldest-peers/redirect.ts';

/** The tests that run a second time, on the oldest version in each peer range. */
const ON_OLDEST_PEERS = [
  'packages/*/test/adapter-suite.test.ts',
  'packages/*/{src,test}/**/{compat,compat/*}.test.ts',
  'packages/langchain/test/{state,streams,nested-node}.test.ts',
  'packages/bullmq/test/suite.test.ts',
  'packages/ai-sdk/test/{eager,resume}.test.ts',
  'apps/oldest-peers/test/*.test.ts',
];

/** Loading a framework takes longer than most of its test files, so these share their processes. */
const OF_FRAMEWORKS = 'packages/{agent,ai-sdk,langchain,mastra}/{src,test}/**/*.test.ts';

/** Those among them that change something for a whole process. */
const IN_OWN_PROCESS = 'packages/*/test/{adapter-suite,deepagents,newer-versions,tracing}.test.ts';

/** These install packages, or start servers and processes by the dozen. `test:quick` leaves them out. */
const SLOW = [
  '{packages,apps}/*/test/**/*.slow.test.ts',
  'apps/{benchmark,examples}/{src,test}/**/*.test.ts',
  'apps/release-checks/test/{docs,released}.test.ts',
  'packages/{langchain,mastra}/test/adapter-suite.test.ts',
  'packages/{bullmq,cli,postgres,redis}/test/*.test.ts',
  'packages/mcp/test/{process,servers}.test.ts',
  'packages/core/test/drivers/*.test.ts',
];

const shared = globSync(OF_FRAMEWORKS, {
  cwd: import.meta.dirname,
  exclude: [IN_OWN_PROCESS, ...SLOW],
});

const oldestPeers: Plugin = {
  name: 'oldest-peers',
  enforce: 'pre',
  resolveId(specifier, importer, options) {
    if (!isRedirected(specifier, importer)) return undefined;
    return this.resolve(specifier, fileURLToPath(HERE), options);
  },
};

export default defineConfig({
  test: {
    // Tests start real servers and workers; a timeout here only ends a hang.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // One more than the cores, since many tests wait for a lease or a server.
    maxWorkers: availableParallelism() + 1,
    env: {
      NODE_COMPILE_CACHE: fileURLToPath(new URL('node_modules/.cache/node', import.meta.url)),
      PARALLEL_TOOLS_DRIVER: '',
      MASTRA_TELEMETRY_DISABLED: '1',
      MASTRA_OFFLINE: '1',
      MASTRA_AUTO_REFRESH_PROVIDERS: 'false',
    },
    reporters: ['default', ['json', { outputFile: '.reports/vitest.json' }]],
    projects: [
      {
        extends: true,
        test: {
          name: 'current',
          include: ['{packages,apps}/*/{src,test}/**/*.test.ts', '!apps/oldest-peers/**'],
          exclude: [...shared, ...SLOW],
        },
      },
      { extends: true, test: { name: 'slow', include: SLOW } },
      {
        extends: true,
        test: {
          name: 'shared',
          include: shared,
          isolate: false,
          unstubEnvs: true,
          unstubGlobals: true,
        },
      },
      {
        extends: true,
        plugins: [oldestPeers],
        test: {
          name: 'oldest',
          include: ON_OLDEST_PEERS,
          env: { OLDEST_PEERS: '1', NODE_OPTIONS: `--import=${new URL('register.ts', HERE).href}` },
        },
      },
    ],
  },
});

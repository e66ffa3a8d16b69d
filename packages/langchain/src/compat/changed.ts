import core from '@langchain/core/package.json' with { type: 'json' };
import langgraph from '@langchain/langgraph/package.json' with { type: 'json' };
import langchain from 'langchain/package.json' with { type: 'json' };

/** Something that this folder relies on is no longer as it was, so the run must end. */
export class FrameworkChangedError extends Error {
  override name = 'FrameworkChangedError';

  constructor(problem: string, options?: ErrorOptions) {
    super(
      `@parallel-tools/langchain cannot keep the order of tool calls with langchain ` +
        `${langchain.version}, @langchain/langgraph ${langgraph.version} and @langchain/core ` +
        `${core.version}: ${problem}. Upgrade @parallel-tools/langchain, or use older versions.`,
      options,
    );
  }
}

export function isAtLeast(version: string, floor: string): boolean {
  return version.localeCompare(floor, 'en', { numeric: true }) >= 0;
}

// Names and words by which LangChain's objects are known, and which it does not promise to keep.
import { Command, Overwrite, Send, UntrackedValueChannel } from '@langchain/langgraph';
import { humanInTheLoopMiddleware } from 'langchain';
import { FrameworkChangedError } from './changed.ts';

export const APPROVAL_MIDDLEWARE = 'HumanInTheLoopMiddleware';

/** The class of one of LangGraph's objects, which may be of another copy of it. */
export const classNameOf = (value: unknown): unknown => Object(value).lg_name;

/** An `Overwrite`, also once it has been stored. */
export const isOverwrite = (value: unknown): boolean => '__overwrite__' in Object(value);

/** What a write that replaces a value leaves in its key. */
export const valueIn = (update: unknown): unknown =>
  isOverwrite(update) ? Object(update).__overwrite__ : update;

/** Whether an error for two updates in one step is that of a key which is never checkpointed. */
export const isOfUntrackedValue = ({ message }: Error): boolean =>
  message.includes('UntrackedValue');

/** Tries each of these on the installed version's own objects. */
export function checkNames(): void {
  const isKnown = {
    Command: classNameOf(new Command({})) === 'Command',
    Send: classNameOf(new Send('node', {})) === 'Send',
    Overwrite: classNameOf(new Overwrite(1)) === 'Overwrite' && valueIn(new Overwrite(1)) === 1,
    UntrackedValue: knowsUntrackedValue(),
    humanInTheLoopMiddleware: humanInTheLoopMiddleware({}).name === APPROVAL_MIDDLEWARE,
  };
  const unknown = Object.entries(isKnown).find(([, known]) => !known);
  if (unknown) throw new FrameworkChangedError(`${unknown[0]} cannot be recognised`);
}

function knowsUntrackedValue(): boolean {
  try {
    new UntrackedValueChannel().update([1, 2]);
    return false;
  } catch (error) {
    return isOfUntrackedValue(error as Error);
  }
}

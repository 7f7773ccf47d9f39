// From a request's text to its result, the same way on every transport.
import {
  createSourceEventStream,
  type DocumentNode,
  execute,
  type ExecutionResult,
  getOperationAST,
  GraphQLError,
  type OperationDefinitionNode,
  validate,
  validateSubscriptionArgs,
} from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import { LRUCache } from 'lru-cache';
import type { Renderer } from '../outputs/feed/event.ts';
import { FeedSource } from '../outputs/feed/feeds.ts';
import type { Context } from '../schema/context.ts';
import { schema } from '../schema/index.ts';
import { presentError } from './errors.ts';
import { checkVariables, parseWithinLimits } from './limits.ts';
import { rendererFor } from './renderers.ts';

const MOST_ERRORS = 10;
/** Compiling costs as much as several runs, so text that comes only once or twice is interpreted. */
const RUNS_BEFORE_COMPILING = 2;

export interface Request {
  query: string;
  operationName?: string | null;
  variables?: Record<string, unknown> | null;
}

/** Within the limits, and valid. */
export interface Operation {
  query: string;
  document: DocumentNode;
  definition: OperationDefinitionNode;
  runs: number;
  compiled: CompiledQuery | null;
}

export interface Failure {
  errors: GraphQLError[];
}

export interface Feed {
  source: FeedSource;
  renderer: Renderer;
}

export type Results = AsyncIterableIterator<ExecutionResult>;

const operations = new LRUCache<string, Operation>({
  max: 200,
  maxSize: 250_000,
  sizeCalculation: (_operation, key) => key.length,
});

const failure = (errors: readonly unknown[], { deps }: Context): Failure => ({
  errors: errors.slice(0, MOST_ERRORS).map((error) => presentError(error, deps.log)),
});

export function prepare({ query, operationName, variables }: Request, context: Context): Operation | Failure {
  try {
    checkVariables(variables);
    const key = operationName ? `${query}\0${operationName}` : query;
    const known = operations.get(key);
    if (known?.query === query) return known;

    const document = parseWithinLimits(query);
    const errors = validate(schema, document, undefined, { maxErrors: MOST_ERRORS });
    if (errors.length > 0) return failure(errors, context);
    const definition = getOperationAST(document, operationName || undefined);
    if (!definition) throw new GraphQLError('operationName must name one of the operations in the query.');
    const operation = { query, document, definition, runs: 0, compiled: null };
    operations.set(key, operation);
    return operation;
  } catch (error) {
    return failure([error], context);
  }
}

/** Runs a query or mutation, or with `rootValue` one event of a subscription. Never throws. */
export async function run(
  operation: Operation,
  variableValues: Request['variables'],
  contextValue: Context,
  rootValue?: unknown,
): Promise<ExecutionResult> {
  const { document, definition } = operation;
  const operationName = definition.name?.value;
  try {
    // graphql-jit drops variables inside a JSON literal, which only mutations take.
    if (definition.operation !== 'mutation' && operation.runs++ === RUNS_BEFORE_COMPILING) {
      const compiled = compileQuery(schema, document, operationName);
      if (isCompiledQuery(compiled)) operation.compiled = compiled;
    }
    const result = await (operation.compiled
      ? operation.compiled.query(rootValue, contextValue, variableValues)
      : execute({ schema, document, operationName, rootValue, contextValue, variableValues }));
    return result.errors ? { ...result, ...failure(result.errors, contextValue) } : result;
  } catch (error) {
    return failure([error], contextValue);
  }
}

/** Never throws. Whoever gets `Results` must read them to the end, or `return` them. */
export async function subscribe(
  operation: Operation,
  variableValues: Request['variables'],
  contextValue: Context,
): Promise<Failure | Feed | Results> {
  const { document, definition } = operation;
  const operationName = definition.name?.value;
  try {
    const args = validateSubscriptionArgs({ schema, document, operationName, contextValue, variableValues });
    if (!('schema' in args)) return failure(args, contextValue);
    const source = await createSourceEventStream(args);
    if (source instanceof FeedSource) return { source, renderer: rendererFor(operation, variableValues) };
    if (!(Symbol.asyncIterator in source)) return failure(source.errors ?? [], contextValue);
    return resultsOf(source[Symbol.asyncIterator](), contextValue, (event) =>
      run(operation, variableValues, contextValue, event),
    );
  } catch (error) {
    return failure([error], contextValue);
  }
}

/** Not a generator, whose `return` would wait for an event that may never come. */
function resultsOf(
  events: AsyncIterator<unknown>,
  context: Context,
  resultOf: (event: unknown) => Promise<ExecutionResult>,
): Results {
  const done = { done: true, value: undefined } as const;
  let failed = false;
  return {
    [Symbol.asyncIterator]() {
      return this;
    },
    async next() {
      try {
        const step = failed ? done : await events.next();
        return step.done ? done : { value: await resultOf(step.value) };
      } catch (error) {
        failed = true;
        return { value: failure([error], context) };
      }
    },
    async return() {
      await events.return?.();
      return done;
    },
  };
}

import type { GraphQLSchema } from 'graphql';
import { builder } from './builder.ts';
import './common.ts';
import './stats.ts';
import './trends.ts';

export const schema: GraphQLSchema = builder.toSchema();

import type { GraphQLSchema } from 'graphql';
import { builder } from './builder.ts';
import './common.ts';

export const schema: GraphQLSchema = builder.toSchema();

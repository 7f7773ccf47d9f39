import type { GraphQLSchema } from 'graphql';
import { builder } from './builder.ts';
import './audit.ts';
import './callers.ts';
import './common.ts';
import './devices.ts';
import './devices-intake.ts';
import './devices-reviews.ts';
import './keys.ts';
import './terminals.ts';
import './stats.ts';
import './trends.ts';

export const schema: GraphQLSchema = builder.toSchema();

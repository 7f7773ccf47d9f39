export const GRAPHQL_URL = new URL('graphql', location.href).href;

export const APP_URL = new URL('.', location.href).href;

import { IssueTokenDocument, type IssueTokenMutation } from './generated.ts';
import { hasCode, type Operation, request } from './request.ts';

/** Early enough that a clock running a little slow never presents an expired token. */
const RENEW_AT_SHARE_OF_LIFE = 0.9;

export interface Licence {
  license: string;
  mac: string;
  productLine: string;
}

export type Identity = IssueTokenMutation['issueTerminalToken']['terminal'];

export interface Grant {
  token: string;
  identity: Identity;
  renewAt: number;
}

/** Trades a licence for tokens, and makes requests with them. */
export class Session {
  readonly url: string;
  readonly #licence: Licence;
  #grant: Grant | null = null;
  #renewal: Promise<Grant> | null = null;

  constructor(url: string, licence: Licence) {
    this.url = url;
    this.#licence = licence;
  }

  async grant(): Promise<Grant> {
    if (this.#grant && Date.now() < this.#grant.renewAt) return this.#grant;
    this.#renewal ??= this.#renew().finally(() => (this.#renewal = null));
    return this.#renewal;
  }

  /** The server no longer takes this token. One that has replaced it meanwhile is kept. */
  discard(grant: Grant): void {
    if (this.#grant === grant) this.#grant = null;
  }

  async request<Result, Variables>(
    operation: Operation<Result, Variables>,
    variables?: Variables,
  ): Promise<Result> {
    const send = ({ token }: Grant): Promise<Result> =>
      request({ url: this.url, token }, operation, variables);
    const grant = await this.grant();
    try {
      return await send(grant);
    } catch (error) {
      if (!hasCode(error, 'UNAUTHENTICATED')) throw error;
      this.discard(grant);
      return send(await this.grant());
    }
  }

  async #renew(): Promise<Grant> {
    const { issueTerminalToken } = await request({ url: this.url }, IssueTokenDocument, this.#licence);
    const { token, expiresIn, terminal } = issueTerminalToken;
    this.#grant = {
      token,
      identity: terminal,
      renewAt: Date.now() + expiresIn * 1000 * RENEW_AT_SHARE_OF_LIFE,
    };
    return this.#grant;
  }
}

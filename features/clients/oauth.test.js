// The TypeScript SDK's client signs in by its own OAuth flow, and plays. Run `make build` first.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { binary, serve } from "./servers.js";

const folder = mkdtempSync(join(tmpdir(), "gametable-oauth-"));
const store = join(folder, "store.db");
const keys = (...args) => execFileSync(binary, ["keys", ...args, "--store", store], { env: {}, encoding: "utf8", stdio: "pipe" }).trim();
const adasKey = keys("add", "ada");
// Nothing connects to these names: they are only compared.
const callback = "https://chat.example/callback";
const [server, twin, stranger] = await Promise.all([serve(store), serve(store), serve(store, "--public-url", "https://games.example")]);
after(async () => {
  await Promise.all([server, twin, stranger].map((each) => each.stop()));
  rmSync(folder, { recursive: true });
});

const post = (url, fields) => fetch(new URL(url, server.url), { method: "POST", body: new URLSearchParams(fields), redirect: "manual" });

/** Does what the person does on the consent page, and returns the query with which they come back. */
async function consent(url, key) {
  const page = await (await fetch(url)).text();
  assert.match(page, /Chat &lt;b&gt;/);
  assert.match(page, /sent back to <strong>chat\.example</);
  const answer = await post(url, { key: ` ${key}\n`, decision: "allow" });
  assert.equal(answer.status, 303);
  return new URL(answer.headers.get("location")).searchParams;
}

function provider(method) {
  const kept = {};
  return {
    kept,
    redirectUrl: callback,
    clientMetadata: { client_name: "Chat <b>", redirect_uris: [callback], token_endpoint_auth_method: method },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    redirectToAuthorization: (url) => void (kept.consentUrl = url),
  };
}

for (const method of ["none", "client_secret_post", "client_secret_basic"]) {
  test(`the client signs in with ${method}, plays, and refreshes`, async () => {
    const authProvider = provider(method);
    const { kept } = authProvider;
    const transport = () => new StreamableHTTPClientTransport(new URL(server.url), { authProvider });
    const newClient = () => new Client({ name: "oauth-test", version: "1" });
    const refused = transport();
    await assert.rejects(newClient().connect(refused), UnauthorizedError);
    await refused.finishAuth(await consent(kept.consentUrl, keys("add", method.replaceAll("_", "-"))));

    const client = newClient();
    await client.connect(transport());
    const call = async (name, args) => (await client.callTool({ name, arguments: args })).structuredContent;
    const { table_id, seats } = await call("table_create", { game: "chess", seats: [{ player: "me" }, { player: "me" }] });
    let table;
    for (const [ply, move] of ["f3", "e5", "g4", "Qh4"].entries()) {
      const before = kept.tokens.refresh_token;
      kept.tokens.access_token = "gto_stale";
      table = await call("table_move", { table_id, token: seats[ply % 2].token, move });
      assert.notEqual(kept.tokens.refresh_token, before);
    }
    assert.equal(table.status, "finished");
    await client.close();
  });
}

const register = (redirect) =>
  fetch(new URL("/oauth/register", server.url), {
    method: "POST",
    body: JSON.stringify({ client_name: "Chat <b>", redirect_uris: [redirect], token_endpoint_auth_method: "none" }),
  });
const { client_id } = await (await register(callback)).json();
const code_verifier = randomBytes(32).toString("base64url");
const defined = (fields) => Object.entries(fields).filter(([, value]) => value !== undefined);

function consentUrl(changes = {}) {
  const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
  const fields = { response_type: "code", client_id, redirect_uri: callback, code_challenge, code_challenge_method: "S256", resource: server.url, state: "s" };
  return new URL(`/oauth/authorize?${new URLSearchParams(defined({ ...fields, ...changes }))}`, server.url);
}

const newCode = async (key = adasKey) => (await consent(consentUrl(), key)).get("code");
const ask = async (fields) => (await post("/oauth/token", defined({ client_id, ...fields }))).json();
const redeem = (code, changes = {}) => ask({ grant_type: "authorization_code", code, code_verifier, redirect_uri: callback, resource: server.url, ...changes });
const refresh = ({ refresh_token }, changes = {}) => ask({ grant_type: "refresh_token", refresh_token, ...changes });
const admits = async ({ url }, token) => (await fetch(new URL("/metrics", url), { headers: { Authorization: `Bearer ${token}` } })).ok;

test("a faulty request gets no code, and sends nobody anywhere", async () => {
  for (const changes of [
    { redirect_uri: "https://chat.example/callback/../other" },
    { redirect_uri: "https://chat.example.evil.example/callback" },
    { client_id: `${client_id}0` },
    { code_challenge: undefined },
    { code_challenge_method: "plain" },
    { response_type: "token" },
    { resource: "https://other.example/mcp" },
  ]) {
    const answer = await post(consentUrl(changes), { key: adasKey, decision: "allow" });
    assert.deepEqual([answer.status, answer.headers.get("location")], [400, null], JSON.stringify(changes));
  }
  assert.equal((await post(consentUrl(), { key: "gt_wrong", decision: "allow" })).status, 403);
  assert.match((await post(consentUrl(), { decision: "deny" })).headers.get("location"), /\?error=access_denied&iss=.*&state=s$/);
  for (const redirect of ["http://chat.example/callback", "javascript:alert(1)", "https://chat.example/#x", "/callback"]) {
    assert.equal((await (await register(redirect)).json()).error, "invalid_redirect_uri", redirect);
  }
});

test("a code needs its own client, redirect, verifier and audience, and works once", async () => {
  const other = (await (await register(callback)).json()).client_id;
  for (const [changes, error] of [
    [{ redirect_uri: "https://chat.example/other" }, "invalid_grant"],
    [{ code_verifier: undefined }, "invalid_request"],
    [{ code_verifier: "x".repeat(43) }, "invalid_grant"],
    [{ resource: "https://other.example/mcp" }, "invalid_target"],
    [{ client_id: other }, "invalid_grant"],
  ]) {
    assert.equal((await redeem(await newCode(), changes)).error, error, JSON.stringify(changes));
  }
  const code = await newCode();
  const answers = await Promise.all([redeem(code), redeem(code), redeem(code)]);
  assert.deepEqual(answers.map(({ error }) => error).sort(), ["invalid_grant", "invalid_grant", undefined]);

  const tokens = answers.find(({ error }) => !error);
  assert.equal((await refresh(tokens, { client_id: other })).error, "invalid_grant");
  for (const each of await Promise.all([refresh(tokens), refresh(tokens), refresh(tokens)])) assert.ok(each.access_token);
});

test("a token works on every server of its audience, until its key is revoked", async () => {
  const key = keys("add", "bob");
  const [tokens, unusedCode] = [await redeem(await newCode(key)), await newCode(key)];
  const admitting = (token) => Promise.all([server, twin, { url: stranger.direct }].map((each) => admits(each, token)));
  assert.deepEqual(await admitting(tokens.access_token), [true, true, false]);
  assert.deepEqual(await admitting(tokens.refresh_token), [false, false, false]);
  assert.deepEqual(await admitting(key), [true, true, true]);

  keys("revoke", "bob");
  assert.deepEqual(await admitting(tokens.access_token), [false, false, false]);
  assert.equal((await refresh(tokens)).error, "invalid_grant");
  assert.equal((await redeem(unusedCode)).error, "invalid_grant");
  assert.equal((await post(consentUrl(), { key, decision: "allow" })).status, 403);
});

// What each byte of a token hash means.

import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { bytesToHex, type Hex, isHash, zeroHash } from "viem";
import type { Token } from "@dungeon-miners/sdk/internal/generated/protocol";
import { route } from "../../router";
import { ask, tables } from "../../rules";
import { Art } from "../../ui/art";
import { Panel } from "../../ui/parts";
import { sampleHash } from "../../ui/samples";

function parseHash(text: string): Hex | undefined {
  const hash = `0x${text.replace(/\s/g, "").toLowerCase().replace(/^0x/, "")}`;
  return isHash(hash) ? hash : undefined;
}

const idIn = (table: unknown[], text: string | undefined): number =>
  Number(text) in table ? Number(text) : 0;

export function Decoder(): VNode {
  const [, , linkedHash, linkedClass, linkedGender] = route.value;
  const [text, setText] = useState(linkedHash ?? sampleHash(0));
  const [classId, setClass] = useState(idIn(tables.classes, linkedClass));
  const [gender, setGender] = useState(idIn(tables.genders, linkedGender));
  const hash = parseHash(text);
  const select = (label: string, names: string[], id: number, set: (id: number) => void): VNode => (
    <label>
      {label}
      <select value={id} onChange={(event) => set(event.currentTarget.selectedIndex)}>
        {names.map((name, index) => (
          <option key={name} value={index}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );

  return (
    <Panel title="Decode a token hash">
      <p>A Miner is born from 32 bytes. Change a digit, and see what changes with it.</p>
      <label>
        Token hash
        <input
          class="hex"
          value={text}
          spellcheck={false}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="buttons">
        {select(
          "Class",
          tables.classes.map(({ name }) => name),
          classId,
          setClass,
        )}
        {select("Gender", tables.genders, gender, setGender)}
        <button onClick={() => setText(bytesToHex(crypto.getRandomValues(new Uint8Array(32))))}>
          Roll another
        </button>
      </div>
      {hash ? (
        <Bytes token={{ hash, classId, gender, item: 0 }} />
      ) : (
        <p class="notice bad" role="alert">
          A token hash is 64 hex digits, such as <code>{zeroHash}</code>.
        </p>
      )}
    </Panel>
  );
}

function Bytes({ token }: { token: Token }): VNode {
  const traits = ask("decodeHash", { token });
  const digits = (index: number): string => token.hash.slice(2 + 2 * index, 4 + 2 * index);
  return (
    <>
      <ol class="bytes" aria-hidden="true">
        {traits.map((trait, index) => (
          <li key={index} class={trait ? "used" : ""} title={trait?.name}>
            {digits(index)}
          </li>
        ))}
      </ol>
      <div class="decoded">
        <Art
          subject={{ of: "sample", token }}
          class="portrait"
          alt="The Miner that this hash gives"
        />
        <ul>
          {traits.map(
            (trait, index) =>
              trait && (
                <li key={index}>
                  <code>{digits(index)}</code>
                  <small>
                    Byte {index}: {trait.name}
                  </small>{" "}
                  <span>{trait.value}</span>
                </li>
              ),
          )}
        </ul>
      </div>
      <p class="dim">
        The dim bytes decide nothing at the door. But all 32 are hashed with each later Miner's, to
        decide what lies in the next chamber.
      </p>
    </>
  );
}

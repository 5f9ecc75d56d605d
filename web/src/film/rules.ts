// The film's part of the rules, which is loaded with the film.

import { Instance } from "@dungeon-miners/sdk/internal/rules/module";
import filmUrl from "@dungeon-miners/sdk/wasm/film.wasm?url";
import { compile } from "../rules/compile";

export const filmRules = await Instance.of(await compile(filmUrl));

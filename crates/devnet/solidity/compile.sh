#!/bin/sh
# Prints the runtime bytecode of the contract NAME in NAME.sol, with solcjs 0.8.39 from PATH.
# To refresh a committed copy: ./compile.sh Deployer > Deployer.hex
set -eu
cd "$(dirname "$0")"
name=${1:?usage: compile.sh NAME}

# The paths are JavaScript's to expand.
# shellcheck disable=SC2016
node -e '
  const name = process.argv[1];
  const content = require("fs").readFileSync(`${name}.sol`, "utf8");
  const settings = {
    evmVersion: "cancun",
    viaIR: true,
    optimizer: { enabled: true },
    metadata: { appendCBOR: false },
    outputSelection: { "*": { "*": ["evm.deployedBytecode.object"] } },
  };
  const input = JSON.stringify({ language: "Solidity", sources: { [name]: { content } }, settings });
  const reply = require("child_process").execFileSync("solcjs", ["--standard-json"], { input }).toString();
  const { errors = [], contracts } = JSON.parse(reply.slice(reply.indexOf("{")));
  for (const error of errors) console.error(error.formattedMessage);
  if (errors.length > 0) process.exit(1);
  console.log(contracts[name][name].evm.deployedBytecode.object);
' "$name"

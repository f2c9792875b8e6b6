"use strict";

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = async function () {
  const settings = vscode.workspace.getConfiguration("glslang-ext");
  client = new LanguageClient(
    "glslang-ext",
    { command: settings.get("path", "glslang-ext"), args: ["lsp"] },
    {
      documentSelector: [
        { language: "glsl", scheme: "file" },
        { language: "glsl", scheme: "untitled" },
      ],
      initializationOptions: settings,
      synchronize: { configurationSection: "glslang-ext" },
    },
  );
  await client.start();
};

exports.deactivate = function () {
  return client?.stop();
};

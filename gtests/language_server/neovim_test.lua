-- Drives the language server from a real editor, set up as docs/editors.md says:
--   nvim --headless --clean -l neovim_test.lua PROGRAM docs/editors.md

local program, manual = arg[1], arg[2]
local patience = 60000 -- Milliseconds.
vim.env.PATH = vim.fs.dirname(program) .. ':' .. vim.env.PATH
vim.o.swapfile = false
vim.cmd('filetype on')
assert(load(table.concat(vim.fn.readfile(manual), '\n'):match('```lua\n(.-)```')))()

local root = vim.fn.tempname() .. ' é'
local function write(name, text)
  vim.fn.mkdir(vim.fs.dirname(root .. '/' .. name), 'p')
  vim.fn.writefile(vim.split(text, '\n'), root .. '/' .. name)
end
write('manifest.json', [[{"version": 1, "flags": ["-Ilib"], "shaders": [
  {"source": "a.frag", "permutations": {"HDR": [null, 1]}}, {"source": "b.mesh", "flags": ["-S", "vert"]}]}]])
write('lib/scene.glsl', [[
#extension GL_EXT_structured_descriptor_heap : require
resourceheap Scene {
  // Of the whole scene.
  float exposure;
  texture2D sky;
} scene;]])
write('b.mesh', [[
#version 460
#include <scene.glsl>
void main() { gl_Position = vec4(scene.exposure); }]])
write('a.frag', [[
#version 460
#include <scene.glsl>
layout(location = 0) out vec4 color;
void main() {
  /* 😀 */ color = vec4(scene.exposrue);
#ifdef HDR
  color *= scene.exposure;
#endif
}]])

local function expect(what, wanted, found)
  assert(vim.deep_equal(wanted, found), what .. ': wanted ' .. vim.inspect(wanted) .. ', found ' .. vim.inspect(found))
end

local function await(what, wanted, find)
  vim.wait(patience, function() return vim.deep_equal(wanted, find()) end, 10)
  expect(what, wanted, find())
end

local function diagnostics(buffer)
  return function()
    return vim.tbl_map(function(it) return ('%d:%d %s'):format(it.lnum + 1, it.col, it.code) end,
                       vim.diagnostic.get(buffer))
  end
end

local function line_of(buffer, number)
  return function() return vim.api.nvim_buf_get_lines(buffer, number - 1, number, true)[1] end
end

local function open(name)
  vim.cmd.edit(vim.fn.fnameescape(root .. '/' .. name))
  await('the clients of ' .. name, 1, function() return #vim.lsp.get_clients({ bufnr = 0 }) end)
  return vim.api.nvim_get_current_buf()
end

local function move_to(line, text)
  vim.api.nvim_win_set_cursor(0, { line, line_of(0, line)():find(text, 1, true) - 1 })
end

local function ask(method, more)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local params = vim.tbl_extend('error', vim.lsp.util.make_position_params(0, client.offset_encoding), more or {})
  -- Neovim sends a buffer's pending changes first only if it is given the buffer's real number.
  local response = assert(client:request_sync('textDocument/' .. method, params, patience, vim.fn.bufnr()))
  assert(not response.err, vim.inspect(response.err))
  return response.result
end

local function each(items, key)
  return vim.tbl_map(function(it) return it[key] end, items)
end

local shader = open('a.frag')
await('diagnostics', { '5:32 no-such-member', '7:0 skipped-group' }, diagnostics(shader))
expect('dimming', true, vim.diagnostic.get(shader)[2]._tags.unnecessary)

move_to(5, 'exposrue')
vim.lsp.buf.code_action({ apply = true })
await('the quick fix', '  /* 😀 */ color = vec4(scene.exposure);', line_of(shader, 5))
await('diagnostics after it', { '7:0 skipped-group' }, diagnostics(shader))

local hover = ask('hover').contents.value
assert(hover:find('Of the whole scene.', 1, true) and hover:find('offset 0 in `Scene`', 1, true), hover)
expect('references', 4, #ask('references', { context = { includeDeclaration = true } }))
expect('symbols', { 'color', 'main' }, each(ask('documentSymbol'), 'name'))

vim.o.virtualedit = 'onemore'
vim.cmd('normal! 4Gofloat x = clamp(1.0, scene.')
vim.cmd('normal! $l')
expect('completion', { 'exposure', 'sky' }, each(ask('completion').items, 'label'))
local help = ask('signatureHelp')
expect('signature help', { 'float clamp(float, float, float)', 1 },
       { help.signatures[help.activeSignature + 1].label, help.activeParameter })
vim.cmd('normal! dd')

move_to(5, 'exposure')
vim.lsp.buf.rename('gain')
await('the rename', '  color *= scene.gain;', line_of(shader, 7))
expect('the closed shader', 'void main() { gl_Position = vec4(scene.gain); }', line_of(open('b.mesh'), 3)())

open('a.frag')
move_to(5, 'gain')
-- Neovim takes its time to send the changes of the header, which is another buffer.
await('the renamed header', true, function() return ask('definition') ~= nil end)
vim.lsp.buf.definition()
await('the definition', '  float gain;', vim.api.nvim_get_current_line)
vim.cmd('normal! dd')
await('an unsaved header', { '5:32 no-such-member', '7:0 skipped-group' }, diagnostics(shader))

local client = vim.lsp.get_clients()[1]
client:notify('workspace/didChangeConfiguration', { settings = { ['glslang-ext'] = { permutation = { HDR = 1 } } } })
await('another permutation', { '5:32 no-such-member', '7:17 no-such-member' }, diagnostics(shader))

client:stop()
await('the clients at the end', 0, function() return #vim.lsp.get_clients() end)
print('passed\n')

-- Uses Neovim as a designer would, and writes what it saw to seen.json.

local seen = {}

local function await(what, look)
  assert(vim.wait(60000, function()
    seen[what] = look()
    return seen[what] ~= nil
  end, 200), "waited in vain for " .. what)
end

local function lens(pattern)
  return function()
    vim.cmd("redraw!") -- A lens is resolved when it is drawn.
    for _, each in ipairs(vim.lsp.codelens.get({ bufnr = 0 })) do
      local command = each.lens.command
      if command and command.title:find(pattern) then return { each.lens.range.start.line, command.title } end
    end
  end
end

local function diagnostic(pattern)
  return function()
    for _, each in ipairs(vim.diagnostic.get(0)) do
      if each.message:find(pattern) then return { each.lnum, each.col, each.message } end
    end
  end
end

local function session()
  vim.cmd("edit norms.dl")
  vim.api.nvim_buf_set_lines(0, -1, -1, true, { 'odd(X) :- name(X, "😀é"), knos(X, _).' })
  await("finding", diagnostic("knos"))
  seen.comment, seen.syntax = vim.bo.commentstring, vim.b.current_syntax
  vim.api.nvim_buf_set_lines(0, -2, -1, true, {})

  vim.cmd("FolkwaysSave street.folk")
  await("count", lens("^%d+ answers$"))
  vim.api.nvim_win_set_cursor(0, { seen.count[1] + 1, 1 })
  vim.cmd("normal K")
  await("hover", function()
    local window = vim.b.lsp_floating_preview
    return window and table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), "\n")
  end)

  vim.cmd("edit test_norms.dl")
  await("offer", lens("^Run test$"))
  vim.api.nvim_win_set_cursor(0, { seen.offer[1] + 1, 0 })
  vim.cmd("normal grx")
  await("failure", diagnostic("failed"))
  await("verdict", lens("failed"))
  seen.lenses_elsewhere = vim.lsp.codelens.is_enabled()
end

local ok, problem = pcall(session)
seen.problem = not ok and problem or nil
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
vim.cmd("qall!")

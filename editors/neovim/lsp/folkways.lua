local function show_lenses(buffer)
  if vim.bo[buffer].filetype == "folkways" then
    vim.lsp.codelens.enable(false, { bufnr = buffer })
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
end

return {
  cmd = { "folkways", "lsp" },
  filetypes = { "folkways", "toml", "csv", "tsv" },
  -- A TOML file or a spreadsheet is ours only inside a setting.
  root_dir = function(buffer, start)
    local setting = vim.fs.root(buffer, "setting.toml")
    if setting or vim.bo[buffer].filetype == "folkways" then start(setting or vim.fn.getcwd()) end
  end,
  on_attach = function(_, buffer) show_lenses(buffer) end,
  handlers = {
    -- Neovim 0.12 ignores this request in a buffer that has been edited.
    ["workspace/codeLens/refresh"] = function(_, _, context)
      for buffer in pairs(vim.lsp.get_client_by_id(context.client_id).attached_buffers) do
        if vim.lsp.codelens.is_enabled({ bufnr = buffer }) then show_lenses(buffer) end
      end
      return vim.NIL
    end,
  },
}

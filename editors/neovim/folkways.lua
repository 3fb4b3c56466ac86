vim.filetype.add({ extension = { dl = "folkways" } })
vim.api.nvim_create_autocmd("FileType", {
  pattern = "folkways",
  callback = vim.schedule_wrap(function(event)
    vim.bo[event.buf].syntax, vim.bo[event.buf].commentstring = "prolog", "% %s"
  end),
})

vim.lsp.config("folkways", {
  cmd = { "folkways", "lsp" },
  filetypes = { "folkways", "toml", "csv", "tsv" },
  root_dir = function(buffer, start)
    local setting = vim.fs.root(buffer, "setting.toml")
    if setting or vim.bo[buffer].filetype == "folkways" then start(setting or vim.fn.getcwd()) end
  end,
  -- Neovim 0.12 ignores this request in a buffer that has been edited.
  handlers = {
    ["workspace/codeLens/refresh"] = function()
      vim.lsp.codelens.enable(false)
      vim.lsp.codelens.enable(true)
      return vim.NIL
    end,
  },
})
vim.lsp.enable("folkways")
vim.lsp.codelens.enable()

vim.api.nvim_create_user_command("FolkwaysSave", function(command)
  local save = command.args ~= "" and vim.fn.fnamemodify(command.fargs[1], ":p") or ""
  vim.lsp.config("folkways", { settings = { folkways = { save = save } } })
  for _, client in ipairs(vim.lsp.get_clients({ name = "folkways" })) do
    client.settings = vim.lsp.config.folkways.settings
    client:notify("workspace/didChangeConfiguration", { settings = client.settings })
  end
end, { nargs = "?", complete = "file" })

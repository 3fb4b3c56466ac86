vim.filetype.add({ extension = { dl = "folkways" } })
vim.lsp.enable("folkways")

vim.api.nvim_create_user_command("FolkwaysSave", function(command)
  local save = command.args ~= "" and vim.fn.fnamemodify(command.fargs[1], ":p") or ""
  vim.lsp.config("folkways", { settings = { folkways = { save = save } } })
  for _, client in ipairs(vim.lsp.get_clients({ name = "folkways" })) do
    client.settings = vim.lsp.config.folkways.settings
    client:notify("workspace/didChangeConfiguration", { settings = client.settings })
  end
end, { nargs = "?", complete = "file", desc = "Count the answers of rules in this save" })

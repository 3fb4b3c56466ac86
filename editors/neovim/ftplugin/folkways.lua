vim.bo.commentstring = "% %s"

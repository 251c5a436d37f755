vim.opt_local.commentstring = "# %s"
vim.opt_local.expandtab = true
vim.opt_local.shiftwidth = 2
vim.opt_local.softtabstop = 2
vim.opt_local.iskeyword:append("-")

local command = vim.g.patamat_command or "patamat"
if vim.lsp.start and vim.fn.executable(command) == 1 then
  vim.lsp.start({ name = "patamat", cmd = { command, "lsp" }, root_dir = vim.fn.getcwd() })
else
  vim.notify_once("Patamat: for errors and completion you need Neovim 0.8, and `patamat` on PATH or in vim.g.patamat_command.")
end

-- udev and Snort have `.rules` files too, so ours are told by their line `patamat:`, or by being new.
local function is_ours(buffer)
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, 200, false)
  for _, line in ipairs(lines) do
    if line:match("^patamat:") then
      return true
    end
  end
  return table.concat(lines) == ""
end

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.rules",
  callback = function(event)
    if is_ours(event.buf) then
      vim.bo[event.buf].filetype = "patamat"
    end
  end,
})

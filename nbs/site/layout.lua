-- How a notebook is laid out as a web page.
if not quarto.doc.is_format("html") then
  return {}
end

-- Figures are stored at high resolution. Show each at the size for which it was drawn.
local PIXELS_PER_INCH = 110

local function size_figure(image)
  if image.src:match("_files/.*%.png$") and not image.attributes.width then
    local _, bytes = pandoc.mediabag.fetch(image.src)
    local size = pandoc.image.size(bytes)
    image.attributes.width = tostring(size.width * PIXELS_PER_INCH // size.dpi_horz)
  end
  return image
end

local function is_code_without_output(block)
  return block.t == "Div" and block.classes:includes("cell")
    and #block.content == 1 and block.content[1].t == "CodeBlock"
end

-- A page should open with its question, so fold the imports that come before it.
local function fold_imports(document)
  local blocks, sources, first = document.blocks, {}, 1
  while blocks[first] and blocks[first].t == "RawBlock" do -- nbdev's comment
    first = first + 1
  end
  while blocks[first] and is_code_without_output(blocks[first]) do
    local source = blocks[first].content[1].text
    if not (source:match("^import ") or source:match("^from ")) then
      break
    end
    table.insert(sources, source)
    blocks:remove(first)
  end
  if #sources > 0 then
    local folded = { class = "python cell-code", ["code-fold"] = "true", ["code-summary"] = "Imports" }
    local code = pandoc.CodeBlock(table.concat(sources, "\n\n"), folded)
    blocks:insert(first, pandoc.Div(code, { class = "cell" }))
  end
  return document
end

-- Quarto folds only a cell's code, but a solution's output gives the answer away too.
local function fold_solution(cell)
  local code = cell.classes:includes("cell") and cell.content[1]
  if code and code.t == "CodeBlock" and code.attributes["code-summary"] == "Solution" then
    code.attributes["code-fold"], code.attributes["code-summary"] = "false", nil
    local open = '<details class="code-fold solution"><summary>Solution</summary>'
    return { pandoc.RawBlock("html", open), cell, pandoc.RawBlock("html", "</details>") }
  end
end

-- Printed findings are a list of sentences, broken into lines for a terminal. Let the page break them.
local function reflow_findings(output)
  local printed = output.classes:includes("cell-output") and output.content[1]
  if printed and printed.t == "CodeBlock" and printed.text:match("^%- %S") then
    local findings = {}
    for line in printed.text:gsub("\n  (%S)", " %1"):gmatch("[^\n]+") do
      if not line:match("^%- ") then
        return nil
      end
      table.insert(findings, pandoc.Plain(line:sub(3)))
    end
    return pandoc.Div(pandoc.BulletList(findings), { class = "phd-result" })
  end
end

-- Other printed text may wrap unless it has columns, which show as runs of spaces.
local function wrap_sentences(output)
  local printed = output.classes:includes("cell-output") and output.content[1]
  if printed and printed.t == "CodeBlock" and not printed.text:match("  ") then
    output.classes:insert("sentences")
    return output
  end
end

-- In a table, Jupyter needs a backslash before a bar even in code, where Pandoc would show it.
local function unescape_bars(grid)
  return grid:walk({
    Code = function(code)
      code.text = code.text:gsub("\\|", "|")
      return code
    end,
  })
end

return {
  { Table = unescape_bars },
  { Div = reflow_findings },
  { Div = wrap_sentences },
  { Div = fold_solution },
  { Image = size_figure, Pandoc = fold_imports },
}

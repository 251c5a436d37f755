" Written by patamat.cli.editors.grammar. Do not edit.
if exists('b:current_syntax')
  finish
endif
syntax iskeyword @,48-57,_,-,192-255
syntax match patamatConstant /\<\%(true\|false\|none\|me\|it\|usual\)\>/
syntax match patamatKeyword /\<\%(at least\|at most\|more than\|less than\|one of\|none of\|along\|and\|any\|are\|as\|at\|be\|by\|called\|each\|else\|except\|for\|from\|if\|in\|is\|let\|my\|no\|not\|of\|on\|or\|sorted\|their\|then\|through\|to\|unless\|where\|while\|with\)\>/
syntax match patamatNumber /\<\d\+\>/
syntax match patamatField /<[^<>]*>/
syntax match patamatKey /\%(^ *\|[{,] *\)\@<=\%(- \)\@!\k\%(\k\|[ .]\)*\ze:\%(\s\|$\)/
syntax match patamatSection /^\%(actions\|between\|board\|cards\|define\|dice\|examples\|extends\|grid\|hints\|look\|menus\|moves\|next-player\|options\|part\|patamat\|pieces\|ranking\|remove\|replace\|rules\|score\|seats\|setup\|teams\|turn\|use\|variables\|walks\|words\|zones\)\ze:/
syntax region patamatProse matchgroup=patamatProseKey start=/^\z( *\)\%(title\|text\|ruling\):/ end=/^\%(\z1 \|\s*$\)\@!/
syntax match patamatComment /\%(^\|\s\)\@1<=#.*/
highlight default link patamatConstant Constant
highlight default link patamatKeyword Keyword
highlight default link patamatNumber Number
highlight default link patamatField Special
highlight default link patamatKey Identifier
highlight default link patamatProseKey Identifier
highlight default link patamatSection Title
highlight default link patamatProse String
highlight default link patamatComment Comment
let b:current_syntax = 'patamat'

" Vim syntax file for MLIR. Nothing spans lines, so a jump in a huge file needs no looking back.
if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'mlir'

syntax case match
syntax sync minlines=0 maxlines=1
syntax iskeyword @,48-57,_,$,.

" Of the items that start in one column the last wins, so the general ones come first. Taking each word whole keeps
" the others from matching inside it. A line may hold megabytes of weights, and Vim searches all of it: so a pattern
" that can fail far from its start begins at a word's, and repeats no group without a bound.
syntax match mlirWord /\h\k*/
syntax match mlirOp /\<\h\w*\.\k\+/
syntax match mlirOp /\v%(module|return|call|call_indirect|constant|unrealized_conversion_cast)>/
syntax match mlirKeyword /\v%(affine_map|affine_set|array|attributes|callsite|ceildiv|dense|dense_resource|distinct)>/
syntax match mlirKeyword /\v%(else|floordiv|fused|in|ins|iter_args|loc|mod|nested|outs|private|public|sparse|step)>/
syntax match mlirKeyword /\v%(strided|to|unit|unknown)>/
syntax match mlirBoolean /\v%(true|false)>/
syntax match mlirProperty /\<\h\k*\ze\s*==\@!/
syntax match mlirType /\v%([su]?i\d+|[bt]?f\d+%(E\d+M\d+\w*)?|index|none|tensor|memref|vector|complex|tuple)>/

syntax match mlirNumber /\v\d+%(\.\d*%([eE][-+]?\d+)?)?/
syntax match mlirNumber /\v%(<\d+|[?*]|\[\d+\])x%(%(\d+|[?*]|\[\d+\])x)*/
syntax match mlirNumber /0x\x\+\>/
" `tensor<0xf32>` has a shape, where `dense<0xf32>` has a hexadecimal number.
syntax match mlirNumber /\v%(%(tensor|memref|vector)\<)@7<=0x%(%(\d+|\?)x)*/

syntax match mlirValue /\v\%%(\d+|[-[:alpha:]_$.][-[:alnum:]_$.]*)%(#\d+)?/
syntax match mlirBlock /\^[-[:alnum:]_$.]\+/
syntax match mlirAttribute /#[-[:alnum:]_$.]\+/
syntax match mlirType /![-[:alnum:]_$.]\+/
syntax match mlirSymbol /@\k\+/
syntax region mlirSymbol start=/@"/ skip=/\\./ end=/"/ end=/$/ oneline
syntax region mlirString start=/"/ skip=/\\./ end=/"/ end=/$/ oneline contains=mlirEscape
syntax match mlirEscape /\\\%(\x\x\|["\\nt]\)/ contained
syntax match mlirOp /"\h\w*\.\k\+"\ze\s*(/
syntax match mlirMetadata /{-#\|#-}/

syntax match mlirComment +//.*+ contains=mlirTodo,mlirCheckLine,mlirExpectation,@Spell
syntax match mlirTodo /\v<%(TODO|FIXME|XXX)>/ contained
syntax match mlirCheckLine /\v<%(RUN|REQUIRES|UNSUPPORTED|XFAIL|CHECK[-_[:alnum:]]*|\u[-_[:upper:][:digit:]]*-%(NEXT|SAME|LABEL|DAG|NOT|EMPTY|COUNT-\d+)):.*/
      \ contained contains=mlirDirective,mlirCheckVariable,mlirCheckPattern
syntax match mlirDirective +\v<%(//\s*)@20<=\u[-_[:alnum:]]*:+ contained
syntax match mlirCheckVariable /\v\[\[[#$]?\h\w*%(:.{-})?\]\]/ contained
syntax match mlirCheckPattern /{{.\{-}}}/ contained
syntax match mlirExpectation /\v<expected-%(error|warning|note|remark)%(-re)?%(\s*\@%([-+]\d+|above|below|unknown))?/
      \ contained nextgroup=mlirExpectedText skipwhite
syntax match mlirExpectedText /{{.*}}/ contained

highlight default link mlirOp Statement
highlight default link mlirKeyword Keyword
highlight default link mlirBoolean Boolean
highlight default link mlirProperty @property
highlight default link mlirType Type
highlight default link mlirNumber Number
highlight default link mlirValue Identifier
highlight default link mlirBlock Label
highlight default link mlirAttribute Macro
highlight default link mlirSymbol Function
highlight default link mlirString String
highlight default link mlirEscape SpecialChar
highlight default link mlirMetadata PreProc
highlight default link mlirComment Comment
highlight default link mlirTodo Todo
highlight default link mlirCheckLine Comment
highlight default link mlirDirective SpecialComment
highlight default link mlirCheckVariable Identifier
highlight default link mlirCheckPattern SpecialChar
highlight default link mlirExpectation SpecialComment
highlight default link mlirExpectedText String
" Many themes leave variables plain, so values would lose their colour when the server's tokens arrive.
highlight default link @lsp.type.variable.mlir mlirValue
highlight default link @lsp.type.parameter.mlir mlirValue

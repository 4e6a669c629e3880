// Each llvm attribute that has a binary encoding.
#file = #llvm.di_file<"main.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #int, sizeInBits = 64, dwarfAddressSpace = 0>
#member = #llvm.di_derived_type<tag = DW_TAG_member, name = "x", baseType = #int, offsetInBits = 8, extraData = #int>
#range = #llvm.di_subrange<count = 4 : i64, stride = 2 : i64>
#expression = #llvm.di_expression<[DW_OP_deref, DW_OP_plus_uconst(300), DW_OP_LLVM_convert(16, DW_ATE_signed)]>
#array = #llvm.di_composite_type<tag = DW_TAG_array_type, name = "a", file = #file, line = 2, baseType = #int, flags = "Public|Vector", sizeInBits = 128, alignInBits = 32, rank = #expression, elements = #range, #member>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #pointer, #array>
#space = #llvm.di_namespace<name = "n", scope = #file, exportSymbols = true>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #space, line = 3>
#function = #llvm.di_subprogram<id = distinct[1]<>, compileUnit = #unit, scope = #space, name = "f", linkageName = "_f", file = #file, line = 200, scopeLine = 201, subprogramFlags = "Definition|Optimized", type = #signature, retainedNodes = #import>
#block = #llvm.di_lexical_block<scope = #function, file = #file, line = 5, column = 6>
#piece = #llvm.di_lexical_block_file<scope = #block, discriminator = 1>
#global = #llvm.di_global_variable<scope = #unit, name = "g", file = #file, line = 1, type = #int, isDefined = true>
"t.debug"() {
  a = #llvm.di_local_variable<scope = #piece, name = "v", line = 7, arg = 1, type = #int, flags = Artificial>,
  b = #llvm.di_label<scope = #block, name = "exit", line = 9>,
  c = #llvm.di_global_variable_expression<var = #global, expr = <>>,
  d = #llvm.loop_annotation<disableNonforced = false, unroll = <count = 4 : i32>, mustProgress = true, parallelAccesses = <id = distinct[2]<>>>,
  e = #llvm.di_subroutine_type<>
} : () -> () loc(fused<#function>["main.c":1:1])

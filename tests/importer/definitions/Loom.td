// An invented dialect that leaves to C++ what real projects do.
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/CallInterfaces.td"

def Loom_Dialect : Dialect {
  let name = "loom";
  let cppNamespace = "::loom";
  let useDefaultAttributePrinterParser = 1;
}
class Loom_Op<string mnemonic, list<Trait> traits = []> : Op<Loom_Dialect, mnemonic, traits>;

// Spelt `i8` or `l8` in a format, and `!loom.i8` elsewhere.
def Loom_Thread : TypeDef<Loom_Dialect, "Thread"> { let typeName = "loom.thread"; }
def Loom_Spool : TypeDef<Loom_Dialect, "Spool"> {
  let mnemonic = "spool";
  let parameters = (ins "unsigned":$length);
  let assemblyFormat = "`<` $length `>`";
}
def Loom_Knot : TypeDef<Loom_Dialect, "Knot", [], "::loom::Fibre"> { let mnemonic = "knot"; }
def Loom_View : Type<CPred<"::views::isPlain($_self)">, "plain type", "::views::Plain">;
def Loom_Count : AttrDef<Loom_Dialect, "Count", [TypedAttrInterface]> {
  let mnemonic = "count";
  let parameters = (ins "::mlir::IntegerAttr":$value);
  let assemblyFormat = "`<` $value `>`";
}
def Loom_Bath : AttrDef<Loom_Dialect, "Bath"> {
  let mnemonic = "bath";
  let parameters = (ins "::dyes::DyeAttr":$dye);
  let assemblyFormat = "`<` $dye `>`";
}
def Loom_Dye : Attr<CPred<"::llvm::isa<::dyes::DyeAttr>($_self)">, "dye"> { let storageType = "::dyes::DyeAttr"; }

def Loom_CutOp : Loom_Op<"cut"> {
  let arguments = (ins Loom_Thread:$x);
  let assemblyFormat = "$x attr-dict `:` type($x)";
}
def Loom_TieOp : Loom_Op<"tie"> {
  let results = (outs Loom_Knot:$knot);
  let assemblyFormat = "attr-dict `:` type($knot)";
}
def Loom_LookOp : Loom_Op<"look"> {
  let arguments = (ins Loom_View:$x);
  let assemblyFormat = "$x attr-dict `:` type($x)";
}
def Loom_DipOp : Loom_Op<"dip"> {
  let arguments = (ins Loom_Dye:$dye);
  let assemblyFormat = "$dye attr-dict";
}
def Loom_ConstantOp : Loom_Op<"constant", [AllTypesMatch<["value", "result"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$value attr-dict";
}
def Loom_FirstOp : Loom_Op<"first", [TypesMatchWith<"as the first", "all", "result", "$_self.front()">]> {
  let arguments = (ins Variadic<AnyType>:$all);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$all attr-dict `:` type($all)";
}
def Loom_CopyOp : Loom_Op<"copy", [RangedTypesMatchWith<"alike", "all", "copies", "$_self">]> {
  let arguments = (ins Variadic<AnyType>:$all);
  let results = (outs Variadic<AnyType>:$copies);
  let assemblyFormat = "$all attr-dict `:` type($all)";
}
def Loom_PatternOp : Loom_Op<"pattern"> {
  let regions = (region VariadicRegion<AnyRegion>:$cases);
  let hasCustomAssemblyFormat = 1;
}
def Loom_FrameOp : Loom_Op<"frame", [NoTerminator, SymbolTable,
                                     DeclareOpInterfaceMethods<OpAsmOpInterface, ["getDefaultDialect"]>]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
def Loom_RowOp : Loom_Op<"row", [SingleBlockImplicitTerminator<"::elsewhere::EndOp">]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
}
def Loom_CallOp : Loom_Op<"call", [CallOpInterface, DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let arguments = (ins FlatSymbolRefAttr:$callee);
  let assemblyFormat = "$callee attr-dict";
}
def Loom_TenseOp : Loom_Op<"tense"> { let arguments = (ins Property<"::loom::Tension">:$tension); }

// One op or term for each part of the format language that upstream's dialects use little or not at all.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/Properties.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Shapes : Dialect { let name = "shapes"; let cppNamespace = "::shapes"; }
class ShapesOp<string mnemonic, list<Trait> traits = []> : Op<Shapes, mnemonic, traits>;

def Fill : I32EnumAttr<"Fill", "", [I32EnumAttrCase<"Solid", 0, "solid">, I32EnumAttrCase<"Dots", 1, "polka dots">]> {
  let cppNamespace = "::shapes";
}
def Pen : AttrDef<Shapes, "Pen"> {
  let mnemonic = "pen";
  let parameters = (ins "unsigned":$width, DefaultValuedParameter<"int", "1">:$passes,
                        OptionalParameter<"::mlir::StringAttr">:$name);
  let assemblyFormat = "`<` struct(params) `>`";
}
def Secret : AttrDef<Shapes, "Secret"> {
  let mnemonic = "secret";
  let parameters = (ins "int":$code);
  let assemblyFormat = "`<` custom<Code>($code) `>`";
}
def Polygon : TypeDef<Shapes, "Polygon"> {
  let mnemonic = "polygon";
  let parameters = (ins OptionalArrayRefParameter<"int64_t">:$sides, Pen:$pen);
  let assemblyFormat = "`<` `[` (`]`) : ($sides^ `]`)? `by` $pen `>`";
}

def Groups : ShapesOp<"groups"> {
  let arguments = (ins VariadicOfVariadic<AnyType, "sizes">:$items, DenseI32ArrayAttr:$sizes);
  let assemblyFormat = "$items attr-dict `:` type($items)";
}
def Either : ShapesOp<"either"> {
  let arguments = (ins UnitAttr:$hollow, Optional<I32>:$edge);
  let assemblyFormat = "(`full`) : (`hollow` $hollow^)? (`edge` $edge^) : (`plain`)? attr-dict";
}
def Tuned : ShapesOp<"tuned"> {
  let arguments = (ins I64Prop:$count, DefaultValuedProp<I64Prop, "4">:$lanes, OptionalAttr<StrAttr>:$label);
  let assemblyFormat = "$count prop-dict attr-dict";
}
def Layers : ShapesOp<"layers", [NoTerminator]> {
  let regions = (region AnyRegion:$front, AnyRegion:$back);
  let arguments = (ins OptionalAttr<Fill>:$fill);
  let assemblyFormat = "oilist(`back` $back | `front` $front | `fill` $fill) attr-dict-with-keyword";
}
def Fork : ShapesOp<"fork", [Terminator]> {
  let successors = (successor AnySuccessor:$first, VariadicSuccessor<AnySuccessor>:$rest);
  let assemblyFormat = "successors attr-dict";
}
def Draw : ShapesOp<"draw", [AllTypesMatch<["shape", "result"]>]> {
  let arguments = (ins Polygon:$shape, Pen:$pen);
  let results = (outs Polygon:$result);
  let assemblyFormat = "$shape `with` $pen attr-dict `:` type($shape)";
}
def Hidden : ShapesOp<"hidden"> {
  let arguments = (ins AnyType:$input);
  let assemblyFormat = "custom<Riddle>($input, type($input)) attr-dict";
}
def Guess : ShapesOp<"guess", [DeclareOpInterfaceMethods<InferTypeOpInterface>]> {
  let results = (outs AnyType:$answer);
  let assemblyFormat = "attr-dict";
}
def Whisper : ShapesOp<"whisper"> {
  let arguments = (ins Secret:$secret);
  let assemblyFormat = "$secret attr-dict";
}
def Tiled : ShapesOp<"tiled"> {
  let arguments = (ins DenseI64ArrayAttr:$grid, Variadic<Index>:$values, DenseI64ArrayAttr:$sizes,
                       DenseBoolArrayAttr:$scalable);
  let assemblyFormat = "custom<DimensionList>($grid) custom<DynamicIndexList>($values, $sizes, $scalable) attr-dict";
}

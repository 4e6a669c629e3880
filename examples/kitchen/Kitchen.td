// A small dialect for trying out `irls dialect import` and plugins.

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Kitchen_Dialect : Dialect {
  let name = "kitchen";
  let cppNamespace = "::kitchen";
}

class Kitchen_Op<string mnemonic, list<Trait> traits = []> : Op<Kitchen_Dialect, mnemonic, traits>;

def Kitchen_Bowl : TypeDef<Kitchen_Dialect, "Bowl"> {
  let mnemonic = "bowl";
  let summary = "a bowl";
  let parameters = (ins "unsigned":$litres, "::mlir::Type":$contents);
  let assemblyFormat = "`<` $litres `,` $contents `>`";
}

def Kitchen_Speed : I32EnumAttr<"Speed", "how fast to stir", [
    I32EnumAttrCase<"Gentle", 0, "gentle">, I32EnumAttrCase<"Brisk", 1, "brisk">]> {
  let cppNamespace = "::kitchen";
  let genSpecializedAttr = 0;
}
def Kitchen_SpeedAttr : EnumAttr<Kitchen_Dialect, Kitchen_Speed, "speed">;

def Kitchen_StirOp : Kitchen_Op<"stir", [AllTypesMatch<["bowl", "result"]>]> {
  let summary = "Stirs a bowl";
  let description = [{
    Goes round `turns` times.
  }];
  let arguments = (ins Kitchen_Bowl:$bowl, I32Prop:$turns,
                       DefaultValuedAttr<Kitchen_SpeedAttr, "Speed::Gentle">:$speed);
  let results = (outs Kitchen_Bowl:$result);
  let assemblyFormat = "$bowl `times` $turns (`at` $speed^)? attr-dict `:` qualified(type($bowl))";
}

def Kitchen_WeighOp : Kitchen_Op<"weigh", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<AnyFloat>:$parts, Optional<F32>:$tare, ArrayProp<I64Prop>:$marks,
                       OptionalProp<StringProp>:$label, UnitProp:$metric);
  let results = (outs F32:$total);
  let assemblyFormat = [{
    `(` $parts `:` type($parts) `)` (`minus` $tare^)? $marks (`as` $label^)? (`metric` $metric^)? attr-dict
  }];
}

// The rest needs C++, for which irls_kitchen.py stands in.

def Kitchen_RestOp : Kitchen_Op<"rest"> {
  let arguments = (ins I64Attr:$seconds);
  let assemblyFormat = "custom<Duration>($seconds) attr-dict";
}

def Kitchen_ServeOp : Kitchen_Op<"serve"> {
  let arguments = (ins Kitchen_Bowl:$bowl, StrAttr:$guest);
  let hasCustomAssemblyFormat = 1;
}

def Kitchen_HeatOp : Kitchen_Op<"heat"> {
  let arguments = (ins Property<"::kitchen::Celsius">:$temperature);
  let assemblyFormat = "`to` $temperature attr-dict";
}

// The shape of torch-mlir's definitions: its class names, its shared parser, and types that only C++ parses.
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Torch : Dialect { let name = "torch"; let cppNamespace = "::mlir::torch::Torch"; }

class Plain<string name, string word> : TypeDef<Torch, name> { let mnemonic = word; }
class Written<string name, string word, dag fields> : Plain<name, word> {
  let parameters = fields;
  let hasCustomAssemblyFormat = 1;
}
def Whole : Plain<"Int", "int">;
def Text : Plain<"String", "str">;
def Truth : Plain<"Bool", "bool">;
def Values : Written<"ValueTensor", "vtensor", (ins "::mlir::Type":$optionalDtype)>;
def Mutable : Written<"NonValueTensor", "tensor", (ins "::mlir::Type":$optionalDtype)>;
def Many : Written<"List", "list", (ins "::mlir::Type":$containedType)>;
def Maybe : Written<"Optional", "optional", (ins "::mlir::Type":$containedType)>;
def Table : Written<"Dict", "dict", (ins "::mlir::Type":$keyType, "::mlir::Type":$valueType)>;
def Several : Written<"Tuple", "tuple", (ins ArrayRefParameter<"::mlir::Type">:$containedTypes)>;
def Object : Written<"NnModule", "nn.Module", (ins StringRefParameter<>:$className)>;

class Shared<string name, dag inputs, dag outputs, int count = !size(inputs)> : Op<Torch, name> {
  let arguments = inputs;
  let results = outputs;
  let hasCustomAssemblyFormat = 1;
  let extraClassDefinition = "ParseResult X::parse(OpAsmParser &parser, OperationState &result) {\n"
    # "  return parseDefaultTorchOp(parser, result, " # count # ", " # !size(outputs) # ");\n}";
}
def Torch_AtenSizeIntOp : Shared<"aten.size.int", (ins AnyType:$self, Whole:$dim), (outs Whole:$result)>;
def Torch_AtenSortIntOp : Shared<"aten.sort.int", (ins Many:$self, AnyType:$reverse), (outs)>;
def Torch_PrimUninitializedOp : Shared<"prim.Uninitialized", (ins), (outs AnyType:$result)>;
def Torch_MiscountedOp : Shared<"miscounted", (ins AnyType:$self), (outs), 2>;

def Torch_ConstantIntOp : Op<Torch, "constant.int"> {
  let arguments = (ins AnyI64Attr:$value);
  let results = (outs Whole:$result);
  let hasCustomAssemblyFormat = 1;
}

def Torch_ScaleOp : Op<Torch, "scale"> {
  let arguments = (ins DefaultValuedAttr<F32Attr, "-1.5">:$by, DefaultValuedAttr<F64Attr, "1.0e-3">:$epsilon);
  let assemblyFormat = "attr-dict";
}

!block = !spirv.struct<(!spirv.rtarray<f32, stride=4> [0, NonWritable, RowMajor], i32 [64]), Block>
!list = !spirv.struct<node, (i32, !spirv.ptr<!spirv.struct<node>, Uniform>)>
!grid = !spirv.array<2x!spirv.struct<(i32, !spirv.matrix<2 x vector<3xf32>> [MatrixStride=16, ColMajor])>, stride = 0x40>
!picture = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>
!tile = !spirv.coopmatrix<8x16xf16, Subgroup, MatrixA>
#needs = #spirv.vce<v1.3, [Shader, Linkage], [SPV_KHR_storage_buffer_storage_class]>

module attributes {
  spirv.target_env = #spirv.target_env<#needs, api=Vulkan, ARM:IntegratedGPU:0x20, #spirv.resource_limits<subgroup_size = 16>>
} {
  // Each pair has one text, but two entries in bytecode.
  "a.twins"() {
    targets = [#spirv.target_env<#needs, #spirv.resource_limits<>>, #spirv.target_env<#needs, Unknown:CPU, #spirv.resource_limits<>>],
    types = [!spirv.struct<(f32 [Location=1])>, !spirv.struct<(f32 [Location=1 : i32])>]
  } : () -> ()
  spirv.module Physical64 OpenCL {}
  spirv.module @kernels Logical GLSL450 requires #needs attributes {a.note} {
    spirv.SpecConstant @on = true
    spirv.SpecConstant @width spec_id(3) = 8 : i32
    spirv.SpecConstantComposite @sizes (@width, @width) : vector<2xi32>
    spirv.EXT.SpecConstantCompositeReplicate @same (@width) : !spirv.array<3 x i32>
    spirv.GlobalVariable @data bind(0, 1) {aliased} : !spirv.ptr<!block, StorageBuffer>
    spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
    spirv.GlobalVariable @count initializer(@width) {location = 2 : i32} : !spirv.ptr<i32, Private>
    spirv.GlobalVariable @head {binding = 4 : i32} : !spirv.ptr<!list, Uniform>
    spirv.func @imported(i32) -> f32 "Pure|Inline" attributes {
      linkage_attributes = #spirv.linkage_attributes<linkage_name = "imported", linkage_type = <Import>>
    }
    spirv.func @main() "None" {
      %zero = spirv.Constant 0 : i32
      %data = spirv.mlir.addressof @data : !spirv.ptr<!block, StorageBuffer>
      %at = spirv.AccessChain %data[%zero, %zero] : !spirv.ptr<!block, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
      %x = spirv.Load "StorageBuffer" %at ["Aligned | Volatile", 4] {a.note} : f32
      %half = spirv.Constant 0.5 : f32
      %a = spirv.Variable init(%half) : !spirv.ptr<f32, Function>
      %b = spirv.Variable {a.note} : !spirv.ptr<f32, Function>
      spirv.Store "Function" %a, %x : f32
      spirv.Store "Function" %b, %x ["None"] : f32
      spirv.CopyMemory "Function" %a, "StorageBuffer" %at : f32
      spirv.CopyMemory "Function" %a, "Function" %b ["Volatile"], ["Aligned", 8] : f32 {a.note}
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @main, @id, @count
    spirv.EntryPoint "Vertex" @main
    spirv.ExecutionMode @main "LocalSize", 8, 4, 1
    spirv.ExecutionMode @main "ContractionOff"
  }

  spirv.func @values(%grid: !grid {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2)>},
                     %i: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 3), Uniform>},
                     %tile: !tile, %out: !spirv.ptr<i32, CrossWorkgroup>) -> f32 "DontInline" {
    %x = spirv.CompositeExtract %grid[1 : i32, 1 : i32, 0 : i32, 2 : i32] : !grid
    %h = spirv.CompositeExtract %tile[5 : i32] : !tile
    %changed = spirv.CompositeInsert %i, %grid[0 : i32, 0 : i32] : i32 into !grid
    %pair = spirv.Constant dense<[1, 2]> : vector<2xi32>
    %rows = spirv.Constant dense<1.0> : tensor<2x2xf32> : !spirv.array<2 x !spirv.array<2 x f32>>
    %listed = spirv.Constant [1 : i32, 2 : i32] : !spirv.array<2 x i32>
    %ones = spirv.Constant dense<1.0> : !tile
    %sum = spirv.IAddCarry %i, %i : !spirv.struct<(i32, i32)>
    %wide = spirv.UMulExtended {a.note} %pair, %pair : !spirv.struct<(vector<2xi32>, vector<2xi32>)>
    %kept = spirv.GL.SClamp %i, %i, %i {a.note} : i32
    %fused = spirv.GL.Fma(%x, %x, %x) : (f32, f32, f32) -> f32
    spirv.INTEL.SubgroupBlockWrite "CrossWorkgroup" %out, %pair : vector<2xi32>
    spirv.ReturnValue %fused : f32
  }

  spirv.func @sample(%s: !spirv.sampled_image<!picture>, %at: vector<2xf32>, %lod: f32) "None" {
    %0 = spirv.ImageSampleImplicitLod %s, %at : !spirv.sampled_image<!picture>, vector<2xf32> -> vector<4xf32>
    %1 = spirv.ImageSampleExplicitLod %s, %at ["Lod"], %lod : !spirv.sampled_image<!picture>, vector<2xf32>, f32 -> vector<4xf32>
    %2 = spirv.Image %s : !spirv.sampled_image<!picture>
    spirv.Return
  }

  spirv.func @flow(%c: i1, %i: i32) "None" {
    spirv.mlir.selection {}
    %picked = spirv.mlir.selection control(Flatten) -> i32 {
      spirv.BranchConditional %c [3, 1], ^then, ^merge(%i : i32)
    ^then:
      spirv.Branch ^merge(%i : i32)
    ^merge(%r: i32):
      spirv.mlir.merge %r : i32
    }
    spirv.mlir.loop control(Unroll) {
      spirv.Branch ^header
    ^header:
      spirv.BranchConditional %c, ^continue, ^merge
    ^continue:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Switch %i : i32, [default: ^one(%i : i32), -1: ^two, 7: ^one(%picked : i32)]
  ^one(%v: i32):
    spirv.Switch %v : i32, [default: ^two]
  ^two:
    spirv.Return
  }

  spirv.GlobalVariable @in bind(0, 0) : !spirv.ptr<!spirv.arm.tensor<1x2xi8>, UniformConstant>
  spirv.ARM.GraphEntryPoint @graph, @in, @in
  spirv.ARM.Graph @graph(%t: !spirv.arm.tensor<1x2xi8> {a.note}) -> !spirv.arm.tensor<1x2xi8> attributes {entry_point = true} {
    %c = spirv.Constant dense<[[1, 2]]> : !spirv.arm.tensor<1x2xi8>
    spirv.ARM.GraphOutputs %c : !spirv.arm.tensor<1x2xi8>
  }
  func.func private @open(!spirv.struct<()>, !spirv.arm.tensor<*xf32>, !spirv.arm.tensor<?x?xi1>)
}
